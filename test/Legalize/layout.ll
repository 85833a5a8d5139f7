; SPIR-V carries no data layout. Where a device would lay a type out otherwise, addresses count bytes.
; RUN: %opt -passes=spirv-legalize-offsets,spirv-legalize-large-alignments -S %s | FileCheck %s -D#LIMIT=%if llvm-23+ %{2147483648%} %else %{128%}
; RUN: %check

target datalayout = "e-i64:32-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; The optimizer gives an access through null an alignment that SPIR-V's word cannot hold.
; CHECK-LABEL: @through_null(
; CHECK-NEXT:    store i32 0, ptr addrspace(1) null, align [[#LIMIT]]
define void @through_null() {
  store i32 0, ptr addrspace(1) null, align 4294967296
  ret void
}

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 3
  %base = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 1)

  ; This module puts the i64 at 4, and a device would put it at 8.
  ; CHECK:      [[ROW:%.*]] = mul i64 %index, 12
  ; CHECK-NEXT: [[OFFSET:%.*]] = add i64 [[ROW]], 4
  ; CHECK-NEXT: getelementptr inbounds i8, ptr addrspace(1) %base, i64 [[OFFSET]]
  %field.at = getelementptr inbounds { i32, i64 }, ptr addrspace(1) %base, i64 %index, i32 1
  %field = load i64, ptr addrspace(1) %field.at
  call void @put(ptr addrspace(1) %io, i32 16, i64 %field)

  ; CHECK: %same.at = getelementptr { i16, i32 }, ptr addrspace(1) %base, i64 %index, i32 1
  %same.at = getelementptr { i16, i32 }, ptr addrspace(1) %base, i64 %index, i32 1
  %same = load i32, ptr addrspace(1) %same.at
  %same.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 17)
  store i32 %same, ptr addrspace(1) %same.to, align 8

  ; CHECK:      [[OFFSET:%.*]] = mul i64 %index, 4
  ; CHECK-NEXT: getelementptr i8, ptr addrspace(1) %base, i64 [[OFFSET]]
  %odd.at = getelementptr i24, ptr addrspace(1) %base, i64 %index
  %odd = load i24, ptr addrspace(1) %odd.at
  %odd.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 18)
  store i24 %odd, ptr addrspace(1) %odd.to, align 8

  ; CHECK: getelementptr i8, ptr addrspace(1) %base,
  %tail.at = getelementptr { i32, [0 x i16] }, ptr addrspace(1) %base, i64 0, i32 1, i64 %index
  %tail = load i16, ptr addrspace(1) %tail.at
  %tail.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 19)
  store i16 %tail, ptr addrspace(1) %tail.to, align 8

  ; An index is signed, whatever its width.
  ; CHECK: sext i3 %short to i64
  ; CHECK: sext i1 %bit to i64
  ; CHECK: trunc i128 %wide to i64
  %middle = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  %short = trunc i64 %x to i3
  %first.at = getelementptr i64, ptr addrspace(1) %middle, i3 %short
  %bit = icmp slt i64 %x, 0
  %second.at = getelementptr i64, ptr addrspace(1) %first.at, i1 %bit
  %wide = sext i3 %short to i128
  %third.at = getelementptr i32, ptr addrspace(1) %second.at, i128 %wide
  %third = load i32, ptr addrspace(1) %third.at
  %third.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 20)
  store i32 %third, ptr addrspace(1) %third.to, align 8

  ; SPIR-V has no address without an index.
  ; CHECK: %first = load i64, ptr addrspace(1) %base
  %itself = getelementptr i64, ptr addrspace(1) %base
  %first = load i64, ptr addrspace(1) %itself
  call void @put(ptr addrspace(1) %io, i32 21, i64 %first)
  ret void
}
