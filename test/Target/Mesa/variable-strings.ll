; Mesa cannot build a `%s` that is no literal, so its characters are printed one by one.
; RUN: spirv-legalize %s --emit=llvm | FileCheck %s
; RUN: spirv-legalize %s --emit=llvm --driver=pocl | not grep 'c"%%c'
; DEFINE: %{launch} = --run --global 1 --arg 'u8[]=104,105,33,0'
; RUN: spirv-legalize %s %{launch} | grep -Fx '[hi!|   hi|hi!  |7]'
; RUN: %if mesa %{ %exits 3 spirv-legalize %s %{launch} --no-workaround=variable-strings 2>&1 | grep 'cannot build' %}

target triple = "spirv64-unknown-unknown"

; CHECK: c"%c\00"
@format = private addrspace(2) constant [20 x i8] c"[%s|%5.2s|%-5s|%d]\0A\00"

declare spir_func i32 @printf(ptr addrspace(2), ...)

define spir_kernel void @run(ptr addrspace(1) %text) {
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, ptr addrspace(1) %text, ptr addrspace(1) %text,
                                                     ptr addrspace(1) %text, i32 7)
  ret void
}
