; Three kinds of modular arithmetic need less than a long division, or than two full products.
; RUN: %opt -passes=spirv-legalize-division,spirv-legalize-montgomery,dce -S %s | FileCheck %s
; RUN: %check
; RUN: %check --driver=mesa-gpu
; RUN: %check --driver=intel-gpu

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; The modulus is 2^64 - 59.
; CHECK-LABEL:   @folded(
; CHECK-COUNT-2:   mul i128 {{.*}}, 59
; CHECK-NOT:       mul
; CHECK:           ret
define internal spir_func i128 @folded(i128 %x) {
  %rest = urem i128 %x, 18446744073709551557
  ret i128 %rest
}

; The modulus is 2^127 - 25. Each of two rows multiplies by one limb of the inverse.
; CHECK-LABEL: @montgomery(
; CHECK-NOT:     mul i256
; CHECK:         mul i64 {{.*}}, [[INVERSE:-?[0-9]+]]
; CHECK:         mul i64 {{.*}}, [[INVERSE]]
; CHECK-NOT:     mul i256
; CHECK:         ret
define internal spir_func i128 @montgomery(i128 %x, i128 %y) {
  %x.wide = zext i128 %x to i256
  %y.wide = zext i128 %y to i256
  %product = mul i256 %x.wide, %y.wide
  %low = trunc i256 %product to i128
  %q = mul i128 %low, 224586362167819385885827240904967019561
  %q.wide = zext i128 %q to i256
  %multiple = mul i256 %q.wide, 170141183460469231731687303715884105703
  %sum = add i256 %multiple, %product
  %high = lshr i256 %sum, 128
  %result = trunc i256 %high to i128
  ret i128 %result
}

; The inner loop's factor is reduced, so the division has one digit. The outer loop's factor was reduced by the
; modulus of the turn before, which may have been larger.
; CHECK-LABEL:   @powers(
; CHECK:         {{^}}inner:
; CHECK-COUNT-2:   mul i128
; CHECK:           select
; CHECK-COUNT-3:   mul i128
; CHECK-NOT:       mul i128
; CHECK:         {{^}}latch:
define internal spir_func i64 @powers(i64 %base, i64 %first) {
entry:
  %base.wide = zext i64 %base to i128
  br label %outer
outer:
  %bound = phi i64 [ %first, %entry ], [ %smaller, %latch ]
  %round = phi i32 [ 0, %entry ], [ %later, %latch ]
  %stale = phi i64 [ 1, %entry ], [ %other, %latch ]
  %modulus = or i64 %bound, 1
  %modulus.wide = zext i64 %modulus to i128
  br label %inner
inner:
  %turn = phi i32 [ 0, %outer ], [ %next, %inner ]
  %power = phi i64 [ 1, %outer ], [ %new, %inner ]
  %power.wide = zext i64 %power to i128
  %product = mul i128 %power.wide, %base.wide
  %rest = urem i128 %product, %modulus.wide
  %new = trunc i128 %rest to i64
  %stale.wide = zext i64 %stale to i128
  %stale.product = mul i128 %stale.wide, %base.wide
  %stale.rest = urem i128 %stale.product, %modulus.wide
  %other = trunc i128 %stale.rest to i64
  %next = add i32 %turn, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %inner, label %latch
latch:
  %smaller = lshr i64 %bound, 20
  %later = add i32 %round, 1
  %goes.on = icmp ult i32 %later, 3
  br i1 %goes.on, label %outer, label %done
done:
  %both = xor i64 %new, %other
  ret i64 %both
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %y.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %x = load i128, ptr addrspace(1) %x.at, align 8
  %y = load i128, ptr addrspace(1) %y.at, align 8
  %rest = call spir_func i128 @folded(i128 %x)
  %product = call spir_func i128 @montgomery(i128 %x, i128 %y)
  store i128 %rest, ptr addrspace(1) %x.at, align 8
  store i128 %product, ptr addrspace(1) %y.at, align 8
  %base = call i64 @get(ptr addrspace(1) %io, i32 4)
  %modulus = call i64 @get(ptr addrspace(1) %io, i32 5)
  %power = call spir_func i64 @powers(i64 %base, i64 %modulus)
  %power.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 6)
  store i64 %power, ptr addrspace(1) %power.to
  ret void
}
