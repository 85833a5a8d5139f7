; Back ends 20 and 21 cannot select is.fpclass.
; RUN: %if llvm-20 || llvm-21 %{ %opt -passes='spirv-legalize-float-intrinsics<emitter=backend>' -S %s | FileCheck %s %}
; RUN: %if llvm-20 || llvm-21 %{ %shows-fault tool --emitter=backend %} %else %{ %check %}
; SYMPTOM: unable to legalize instruction: {{.*}} G_IS_FPCLASS

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK-NOT: call {{.*}}fpclass
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %float = bitcast i64 %x to double
  %is = call i1 @llvm.is.fpclass.f64(double %float, i32 519)
  %number = zext i1 %is to i64
  call void @put(ptr addrspace(1) %io, i32 8, i64 %number)
  ret void
}
