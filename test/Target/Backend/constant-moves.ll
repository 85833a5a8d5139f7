; The back end takes a memmove of constant length for a plain copy.
; RUN: %opt -passes=spirv-legalize-constant-moves -S %s | FileCheck %s
; RUN: %if llvm-22+ && pocl %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: [129] host 1517819515325, device

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK:         alloca [24 x i8]
; CHECK-COUNT-2: call void @llvm.memcpy
define spir_kernel void @run(ptr addrspace(1) %io) {
  %at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %first = load i8, ptr addrspace(1) %at
  %shift = and i8 %first, 7
  %to = getelementptr i8, ptr addrspace(1) %at, i8 %shift
  %from = getelementptr i8, ptr addrspace(1) %at, i64 4
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %to, ptr addrspace(1) %from, i64 19, i1 false)
  ret void
}
