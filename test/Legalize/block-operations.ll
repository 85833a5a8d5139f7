; memcpy, memmove and memset take forms that both emitters get right.
; RUN: %opt -passes=spirv-legalize-memory-intrinsics,spirv-legalize-constant-moves,spirv-legalize-constant-fills -S %s | FileCheck %s
; RUN: %check
; RUN: %check --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @empty(
; CHECK-NEXT:    ret void
define void @empty(ptr addrspace(1) %p) {
  call void @llvm.memset.p1.i64(ptr addrspace(1) %p, i8 1, i64 0, i1 false)
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %p, ptr addrspace(1) %p, i64 0, i1 false)
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %p, ptr addrspace(1) %p, i64 0, i1 false)
  ret void
}

; CHECK-LABEL: @overlapping(
; CHECK-NEXT:    [[BETWEEN:%.*]] = alloca [24 x i8]
; CHECK:         call void @llvm.memcpy.p0.p1.i64({{.*}} [[BETWEEN]], {{.*}} %p, i64 21,
; CHECK-NEXT:    call void @llvm.memcpy.p1.p0.i64({{.*}} %to, {{.*}} [[BETWEEN]], i64 21,
define void @overlapping(ptr addrspace(1) %p) {
  %to = getelementptr i8, ptr addrspace(1) %p, i64 3
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %to, ptr addrspace(1) %p, i64 21, i1 false)
  ret void
}

; CHECK-LABEL: @odd_length(
; CHECK:         call void @llvm.memmove.p1.p1.i64(
; CHECK-NOT:     @llvm.memset
; CHECK:         store i8 7,
define void @odd_length(ptr addrspace(1) %p, i64 %x) {
  %length = trunc i64 %x to i4
  %to = getelementptr i8, ptr addrspace(1) %p, i64 1
  call void @llvm.memmove.p1.p1.i4(ptr addrspace(1) %to, ptr addrspace(1) %p, i4 %length, i1 false)
  %wide = zext i4 %length to i128
  %after = getelementptr i8, ptr addrspace(1) %p, i64 16
  call void @llvm.memset.p1.i128(ptr addrspace(1) %after, i8 7, i128 %wide, i1 false)
  ret void
}

; The emitters' loops would take this length for a negative index.
; CHECK-LABEL: @byte_length(
; CHECK:         zext i8 %length to i64
define void @byte_length(ptr addrspace(1) %p, i64 %x) {
  %byte = trunc i64 %x to i8
  %low = and i8 %byte, 15
  %length = or i8 %low, 128
  %to = getelementptr i8, ptr addrspace(1) %p, i64 8
  call void @llvm.memmove.p1.p1.i8(ptr addrspace(1) %to, ptr addrspace(1) %p, i8 %length, i1 false)
  ret void
}

; CHECK-LABEL: @inline_forms(
; CHECK-COUNT-5: store i8 %byte,
; CHECK:         call void @llvm.memcpy.p1.p1.i64(
define void @inline_forms(ptr addrspace(1) %p, i64 %x) {
  %byte = trunc i64 %x to i8
  call void @llvm.memset.inline.p1.i64(ptr addrspace(1) %p, i8 %byte, i64 5, i1 false)
  %to = getelementptr i8, ptr addrspace(1) %p, i64 9
  call void @llvm.memcpy.inline.p1.p1.i64(ptr addrspace(1) %to, ptr addrspace(1) %p, i64 7, i1 false)
  ret void
}

; A long constant length would cost a table or a variable of that size.
; CHECK-LABEL: @long(
; CHECK-NOT:     @llvm.memset
; CHECK:         phi i64
; CHECK:         store i8 9,
; CHECK-NOT:     @llvm.memmove
; CHECK:       memmove_done:
define void @long(ptr addrspace(1) %p) {
  %array = alloca [2000 x i8]
  call void @llvm.memset.p0.i64(ptr %array, i8 9, i64 2000, i1 false)
  call void @llvm.memcpy.p0.p1.i64(ptr %array, ptr addrspace(1) %p, i64 8, i1 false)
  %to = getelementptr i8, ptr %array, i64 5
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %array, i64 1995, i1 false)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %p, ptr %array, i64 24, i1 false)
  ret void
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %a = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 4)
  call void @empty(ptr addrspace(1) %a)
  call void @overlapping(ptr addrspace(1) %a)
  %b = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  call void @odd_length(ptr addrspace(1) %b, i64 %x)
  %c = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  call void @inline_forms(ptr addrspace(1) %c, i64 %x)
  %d = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  call void @long(ptr addrspace(1) %d)
  %f = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 32)
  call void @byte_length(ptr addrspace(1) %f, i64 %x)
  ret void
}
