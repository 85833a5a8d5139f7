; The back end claims the alignment of a copy's destination for its source too, and a device that believes it faults.
; RUN: %opt -passes=spirv-legalize-copy-alignments -S %s | FileCheck %s
; RUN: %check
; RUN: %if backend %{ %through-llc %}
; RUN: %if llvm-22+ && pocl %{ %shows-fault tool %}
; SYMPTOM: the device run crashed (Segmentation fault)

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %array = alloca [16 x i8], align 16
  %start = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %odd = getelementptr i8, ptr addrspace(1) %start, i64 3
  %first = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  %second = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 32)
  %third = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 48)

  ; CHECK: @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 1 %first, ptr addrspace(1) align 1 %odd,
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 16 %first, ptr addrspace(1) align 1 %odd, i64 16, i1 false)

  ; llc would find this alignment by itself.
  ; CHECK:      store ptr %array, ptr [[VARIABLE:%[0-9]+]]
  ; CHECK-NEXT: [[HIDDEN:%.*]] = load ptr, ptr [[VARIABLE]]
  ; CHECK-NEXT: @llvm.memcpy.p0.p1.i64(ptr {{.*}}[[HIDDEN]],
  call void @llvm.memcpy.p0.p1.i64(ptr %array, ptr addrspace(1) %odd, i64 16, i1 false)
  %byte = load i8, ptr addrspace(1) %start
  %index = and i8 %byte, 7
  %inside = getelementptr i8, ptr %array, i8 %index
  %word = load i64, ptr %inside, align 1
  store i64 %word, ptr addrspace(1) %second

  ; CHECK: @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 16 %third, ptr addrspace(1) align 16 %start,
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 16 %third, ptr addrspace(1) align 16 %start, i64 16, i1 false)
  ret void
}
