; The translator gets is.fpclass wrong for some masks.
; RUN: %opt -passes=spirv-legalize-float-intrinsics -S %s | FileCheck %s
; RUN: %if translator %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: [8] host 0, device 1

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
