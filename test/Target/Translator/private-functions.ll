; The translator makes an invalid module of a private function.
; RUN: %opt -passes=spirv-legalize-private-functions -S %s | FileCheck %s
; RUN: %if translator %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: Invalid linkage type operand

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

define private i64 @twice(i64 %x) noinline {
  %y = add i64 %x, %x
  ret i64 %y
}

; CHECK: define internal i64 @twice(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %y = call i64 @twice(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %y)
  ret void
}
