; A range is of the old type. It goes, once it has told which limbs are known.
; RUN: %opt -passes=spirv-legalize-types,spirv-legalize-clean-up -S %s | FileCheck %s --implicit-check-not='!range'
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: define [2 x i64] @small(
; CHECK-NEXT:    [[LOW:%.*]] = load i64, ptr addrspace(1) %from
; CHECK-NEXT:    insertvalue [2 x i64] zeroinitializer, i64 [[LOW]], 0
; CHECK-NEXT:    insertvalue [2 x i64] %{{.*}}, i64 0, 1
define i128 @small(ptr addrspace(1) %from) noinline {
  %value = load i128, ptr addrspace(1) %from, align 8, !range !{i128 0, i128 1000}
  ret i128 %value
}

define i24 @negative(i64 %x) noinline {
  %short = trunc i64 %x to i24
  %value = or i24 %short, -8
  ret i24 %value
}

; CHECK-LABEL: @run(
; CHECK:         call i32 @negative(
; CHECK:         load volatile i8, {{.*}}, !range
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %word = urem i64 %x, 1000
  %bounded = zext i64 %word to i128
  %bounded.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  store i128 %bounded, ptr addrspace(1) %bounded.to, align 8
  %small = call i128 @small(ptr addrspace(1) %bounded.to)
  %inverted = xor i128 %small, -1
  %inverted.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %inverted, ptr addrspace(1) %inverted.to, align 8

  %negative = call i24 @negative(i64 %x), !range !{i24 -8, i24 0}
  %wide = sext i24 %negative to i65
  %wide.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i65 %wide, ptr addrspace(1) %wide.to, align 8

  %flag.at = getelementptr i8, ptr addrspace(1) %bounded.to, i32 1
  %legal = load volatile i8, ptr addrspace(1) %flag.at, !range !{i8 0, i8 4}
  %legal.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i8 %legal, ptr addrspace(1) %legal.to, align 8
  ret void
}
