; The back end crashes on bitreverse, unless it may use SPV_KHR_bit_instructions.
; RUN: %if !llvm-23+ %{ %opt -passes=spirv-legalize-integer-intrinsics -S %s | FileCheck %s %}
; RUN: %if llvm-22 %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: Unable to meet SPIR-V requirements for this target

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK-NOT: call {{.*}}bitreverse
; CHECK:     @llvm.bswap
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %reversed = call i64 @llvm.bitreverse.i64(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %reversed)
  ret void
}
