; Back ends 20 and 21 fail on an undefined scalar in a constant aggregate.
; RUN: %if llvm-20 || llvm-21 %{ %opt -passes=spirv-legalize-constants -S %s | FileCheck %s %}
; RUN: %if llvm-20 || llvm-21 %{ %shows-fault tool --emitter=backend %} %else %{ %check %}
; SYMPTOM: OpConstantComposite must not have spec constant operands

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK: { i64 7, i64 0 }
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %pair = insertvalue { i64, i64 } { i64 7, i64 undef }, i64 %x, 1
  %at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  store { i64, i64 } %pair, ptr addrspace(1) %at
  ret void
}
