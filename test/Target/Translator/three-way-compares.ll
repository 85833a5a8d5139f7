; The translator lacks scmp and ucmp.
; RUN: %opt -passes=spirv-legalize-integer-intrinsics -S %s | FileCheck %s
; RUN: %if llvm-19 %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: Unexpected llvm intrinsic:
; SYMPTOM: llvm.scmp
; REQUIRES: llvm-19+

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK: icmp sgt i64 %x, 5
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %order = call i64 @llvm.scmp.i64.i64(i64 %x, i64 5)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %order)
  ret void
}
