; The translator silently drops a memmove between two address spaces. Only a generic pointer can overlap another space.
; RUN: %opt -passes=spirv-legalize-mixed-moves -S %s | FileCheck %s
; RUN: %check
; RUN: %if translator %{ %shows-fault tool %}
; SYMPTOM: [8] host 9223372034479174812, device 9223372036854775807

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %array = alloca [16 x i8]
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %length = and i64 %x, 15

  ; CHECK: call void @llvm.memcpy.p0.p1.i64(
  ; CHECK: call void @llvm.memcpy.p1.p0.i64(
  %from = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  call void @llvm.memmove.p0.p1.i64(ptr %array, ptr addrspace(1) %from, i64 %length, i1 false)
  call void @llvm.memmove.p1.p0.i64(ptr addrspace(1) %to, ptr %array, i64 %length, i1 false)

  ; CHECK: call void @llvm.memmove.p4.p4.i64(
  %inside = getelementptr i8, ptr addrspace(1) %from, i64 3
  %generic = addrspacecast ptr addrspace(1) %inside to ptr addrspace(4)
  call void @llvm.memmove.p4.p1.i64(ptr addrspace(4) %generic, ptr addrspace(1) %from, i64 %length, i1 false)
  ret void
}
