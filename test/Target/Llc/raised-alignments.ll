; llc raises the alignment of a copy to what it can prove of the destination, and the back end claims that for the source.
; RUN: %opt -passes=spirv-legalize-copy-alignments -S %s | FileCheck %s
; RUN: %if llvm-22+ && pocl %{ %shows-fault llc %} %else %{ %check %}
; SYMPTOM: the device run crashed (Segmentation fault)

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK:      store ptr %array, ptr [[SLOT:%[0-9]+]]
; CHECK-NEXT: load ptr, ptr [[SLOT]]
define spir_kernel void @run(ptr addrspace(1) %io) {
  %array = alloca [2 x i64], align 16
  %at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %odd = getelementptr i8, ptr addrspace(1) %at, i64 99
  call void @llvm.memcpy.p0.p1.i64(ptr %array, ptr addrspace(1) %odd, i64 16, i1 false)
  %index = and i64 %x, 7
  %inside = getelementptr i8, ptr %array, i64 %index
  %word = load i64, ptr %inside, align 1
  call void @put(ptr addrspace(1) %io, i32 8, i64 %word)
  ret void
}
