; Known limbs become constants and limbs of the sign are shared, so a widened multiply needs no pattern.
; RUN: %opt -passes=spirv-legalize-types,spirv-legalize-clean-up -S %s \
; RUN:   | FileCheck %s --implicit-check-not='= mul' --implicit-check-not='call {{.*}}mul_hi'
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @unsigned_product(
; CHECK-DAG:     mul i64
; CHECK-DAG:     call spir_func i64 @_Z6mul_himm(
define i128 @unsigned_product(i64 %a, i64 %b) {
  %left = zext i64 %a to i128
  %right = zext i64 %b to i128
  %product = mul nuw i128 %left, %right
  ret i128 %product
}

; CHECK-LABEL: @signed_product(
; CHECK-DAG:     mul i64
; CHECK-DAG:     call spir_func i64 @_Z6mul_hill(
define i128 @signed_product(i64 %a, i64 %b) {
  %left = sext i64 %a to i128
  %right = sext i64 %b to i128
  %product = mul nsw i128 %left, %right
  ret i128 %product
}

; The sum fits one limb, whose signed order then decides.
; CHECK-LABEL: @short_compare(
; CHECK:         icmp slt i64
; CHECK-NEXT:    ret i1
define i1 @short_compare(i32 %a, i32 %b, i64 %limit) {
  %left = sext i32 %a to i128
  %right = sext i32 %b to i128
  %sum = add i128 %left, %right
  %bound = sext i64 %limit to i128
  %less = icmp slt i128 %sum, %bound
  ret i1 %less
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %a = call i64 @get(ptr addrspace(1) %io, i32 0)
  %b = call i64 @get(ptr addrspace(1) %io, i32 1)
  %unsigned = call i128 @unsigned_product(i64 %a, i64 %b)
  %unsigned.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %unsigned, ptr addrspace(1) %unsigned.to, align 8
  %signed = call i128 @signed_product(i64 %a, i64 %b)
  %signed.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i128 %signed, ptr addrspace(1) %signed.to, align 8
  %c.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %c = load i32, ptr addrspace(1) %c.at, align 8
  %d.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 3)
  %d = load i32, ptr addrspace(1) %d.at, align 8
  %limit = ashr i64 %a, 32
  %less = call i1 @short_compare(i32 %c, i32 %d, i64 %limit)
  %less.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i1 %less, ptr addrspace(1) %less.to, align 8
  ret void
}
