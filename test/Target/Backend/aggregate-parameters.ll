; For back ends 20 and 21, a signature holds one aggregate at most.
; RUN: %opt -passes=spirv-legalize-aggregate-parameters -S %s \
; RUN:   | FileCheck %s --check-prefix=%if llvm-20 || llvm-21 %{MOVED%} %else %{KEPT%}
; RUN: %check
; RUN: %if llvm-20 || llvm-21 %{ %shows-fault tool --emitter=backend %}
; SYMPTOM: OpFunctionCall Argument <id> {{.*}} type does not match Function

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; MOVED: define internal i128 @mix(ptr %x, i8 %shift, ptr %pair)
; KEPT:  define internal i128 @mix(i128 %x, i8 %shift, [2 x i32] %pair)
define internal i128 @mix(i128 %x, i8 %shift, [2 x i32] %pair) noinline memory(none) {
  %amount = zext i8 %shift to i128
  %member = extractvalue [2 x i32] %pair, 1
  %wide = zext i32 %member to i128
  %shifted = shl i128 %wide, %amount
  %sum = add i128 %x, %shifted
  ret i128 %sum
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %x = load i128, ptr addrspace(1) %at
  %pair = load [2 x i32], ptr addrspace(1) %at
  %mixed = call i128 @mix(i128 %x, i8 50, [2 x i32] %pair)
  store i128 %mixed, ptr addrspace(1) %at
  ret void
}
