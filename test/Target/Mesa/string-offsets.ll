; Mesa's printf prints a string from its start, so the rest of the string becomes a literal of its own.
; RUN: %opt -passes=spirv-legalize-printf-strings -S %s | FileCheck %s
; RUN: spirv-legalize %s --run --global 1 | grep -F '[cd]'
; RUN: %if mesa %{ spirv-legalize %s --run --global 1 --no-workaround=string-offsets | grep -F '[abcd]' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: c"cd\00"
@format = internal addrspace(2) constant [6 x i8] c"[%s]\0A\00"
@text = internal addrspace(2) constant [5 x i8] c"abcd\00"

declare spir_func i32 @printf(ptr addrspace(2), ...)

define spir_kernel void @run() {
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @text, i64 2))
  ret void
}
