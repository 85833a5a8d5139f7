; pocl counts the padding of a string against its precision, so a literal is cut and padded here.
; RUN: %opt -passes=spirv-legalize-printf-arguments -S %s | FileCheck %s
; RUN: spirv-legalize %s --run --global 1 | grep -F '[ab   ]'
; RUN: %if pocl %{ spirv-legalize %s --run --global 1 --no-workaround=padded-strings | grep -F '[ab]' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: c"{{.*}}ab   {{.*}}"
@format = internal addrspace(2) constant [10 x i8] c"[%-5.2s]\0A\00"
@text = internal addrspace(2) constant [5 x i8] c"abcd\00"

declare spir_func i32 @printf(ptr addrspace(2), ...)

define spir_kernel void @run() {
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, ptr addrspace(2) @text)
  ret void
}
