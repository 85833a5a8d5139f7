; Sums, products and logic work on limbs, and leave the padding of the top limb as it falls.
; RUN: %at-width 24 | %opt -passes=spirv-legalize-types -S | FileCheck %s --check-prefix=ONE --implicit-check-not='i24 %'
; RUN: %at-width 128 | %opt -passes=spirv-legalize-types -S | FileCheck %s --check-prefix=TWO --implicit-check-not='i128 %'
; RUN: %check-widths 2,7,24,33,65,128,200
; RUN: %check-widths 33,64,128 --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; ONE-LABEL: define internal i32 @sum(
; ONE-NEXT:    [[SUM:%.*]] = add i32 %a, %b{{$}}
; ONE-NOT:     and i32
; ONE:         ret i32 [[SUM]]
; TWO-LABEL: define internal [2 x i64] @sum(
; TWO:         [[LOW:%.*]] = add i64
; TWO:         icmp {{.*}} i64 [[LOW]],
; TWO:         zext i1
define internal iN @sum(iN %a, iN %b) {
  %sum = add iN %a, %b
  ret iN %sum
}

; Only the low product needs its high limb, which takes four products of halves.
; TWO-LABEL: define internal [2 x i64] @product(
; TWO-COUNT-6: = mul i64
; TWO-NOT:     mul
; TWO:         ret [2 x i64]
define internal iN @product(iN %a, iN %b) {
  %product = mul iN %a, %b
  ret iN %product
}

; What holds for the whole number need not hold for a limb.
; ONE-LABEL: define internal i32 @flagged(
; ONE-NOT:     {{nsw|nuw}}
; ONE:         ret i32
; TWO-LABEL: define internal [2 x i64] @flagged(
; TWO-NOT:     {{nsw|nuw}}
; TWO:         ret [2 x i64]
define internal iN @flagged(iN %a, iN %b) {
  %difference = sub nuw iN %a, %b
  ret iN %difference
}

define void @test.iN(ptr addrspace(1) %io) {
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %b = call iN @get(ptr addrspace(1) %io, i32 1)
  %sum = call iN @sum(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 8, iN %sum)
  %difference = sub iN %a, %b
  call void @put(ptr addrspace(1) %io, i32 9, iN %difference)
  %product = call iN @product(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 10, iN %product)
  %both = and iN %a, %b
  call void @put(ptr addrspace(1) %io, i32 11, iN %both)
  %either = or iN %a, %b
  call void @put(ptr addrspace(1) %io, i32 12, iN %either)
  %rest = call iN @flagged(iN %either, iN %b)
  call void @put(ptr addrspace(1) %io, i32 13, iN %rest)
  %scaled = mul iN %a, %b
  %fused = add iN %scaled, %either
  call void @put(ptr addrspace(1) %io, i32 7, iN %fused)
  %differing = xor iN %a, %b
  call void @put(ptr addrspace(1) %io, i32 14, iN %differing)

  ; Constants fold limb by limb.
  %negated = sub iN 0, %a
  call void @put(ptr addrspace(1) %io, i32 15, iN %negated)
  %less = add iN %a, -1
  call void @put(ptr addrspace(1) %io, i32 16, iN %less)
  %doubled = mul iN %a, -2
  call void @put(ptr addrspace(1) %io, i32 17, iN %doubled)
  %square = mul iN %a, %a
  call void @put(ptr addrspace(1) %io, i32 18, iN %square)
  ret void
}
