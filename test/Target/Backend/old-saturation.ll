; Back ends 20 and 21 do not saturate fptosi.sat.
; RUN: %if llvm-20 || llvm-21 %{ %opt -passes=spirv-legalize-float-intrinsics -S %s | FileCheck %s %}
; RUN: %if llvm-20 || llvm-21 %{ %shows-fault tool --emitter=backend %} %else %{ %check %}
; SYMPTOM: unable to legalize instruction: {{.*}} G_FPTOSI_SAT

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK-NOT: call {{.*}}fptosi.sat
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %float = bitcast i64 %x to double
  %number = call i64 @llvm.fptosi.sat.i64.f64(double %float)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %number)
  ret void
}
