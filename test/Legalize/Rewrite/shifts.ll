; A shift to the right first extends the top limb. No limb is ever shifted by its width, and nothing branches.
; RUN: %at-width 24 | %opt -passes=spirv-legalize-types -S | FileCheck %s --check-prefix=ONE
; RUN: %at-width 128 | %opt -passes=spirv-legalize-types -S | FileCheck %s --check-prefix=TWO --implicit-check-not='br '
; RUN: %check-widths 2,7,24,33,65,128,200
; RUN: %check-widths 33,64,128 --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; ONE-LABEL: define internal i32 @logical(
; ONE:         [[CLEAN:%.*]] = and i32 %a, 16777215
; ONE:         lshr i32 [[CLEAN]],
; TWO-LABEL: define internal [2 x i64] @logical(
; TWO:         and i64 %{{.*}}, 63
; TWO:         and i64 %{{.*}}, 64
; TWO-COUNT-2: select i1
define internal iN @logical(iN %a, iN %amount) {
  %shifted = lshr iN %a, %amount
  ret iN %shifted
}

; ONE-LABEL: define internal i32 @arithmetic(
; ONE-NEXT:    [[TOP:%.*]] = shl i32 %a, 8
; ONE-NEXT:    ashr i32 [[TOP]], 8
define internal iN @arithmetic(iN %a, iN %amount) {
  %shifted = ashr iN %a, %amount
  ret iN %shifted
}

; TWO-LABEL: define internal [2 x i64] @by_constant(
; TWO-NOT:     select
; TWO:         ret [2 x i64]
define internal iN @by_constant(iN %a) {
  %shifted = shl iN %a, 1
  ret iN %shifted
}

define void @test.iN(ptr addrspace(1) %io) {
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %clean = call iN @get.amount(ptr addrspace(1) %io, i32 1)
  ; The padding of an amount may be dirty too.
  %inverted = xor iN %clean, -1
  call void @put(ptr addrspace(1) %io, i32 2, iN %inverted)
  %inverted.at = call ptr addrspace(1) @cell(ptr addrspace(1) %io, i32 2)
  %reloaded = load volatile iN, ptr addrspace(1) %inverted.at, align 8
  %amount = xor iN %reloaded, -1

  %left = shl iN %a, %amount
  call void @put(ptr addrspace(1) %io, i32 8, iN %left)
  %logical = call iN @logical(iN %a, iN %amount)
  call void @put(ptr addrspace(1) %io, i32 9, iN %logical)
  %arithmetic = call iN @arithmetic(iN %a, iN %amount)
  call void @put(ptr addrspace(1) %io, i32 10, iN %arithmetic)
  %doubled = call iN @by_constant(iN %a)
  call void @put(ptr addrspace(1) %io, i32 11, iN %doubled)
  %most = sub iN WIDTH, 1
  %sign = ashr iN %a, %most
  call void @put(ptr addrspace(1) %io, i32 12, iN %sign)
  %top = lshr iN %a, %most
  call void @put(ptr addrspace(1) %io, i32 13, iN %top)

  ; Known bits of the amount save steps.
  %whole.limbs = and iN %amount, -2
  %coarse = lshr iN %a, %whole.limbs
  call void @put(ptr addrspace(1) %io, i32 14, iN %coarse)

  ; An amount out of range gives poison, which does no harm in the arm that is not chosen.
  %any = call iN @get(ptr addrspace(1) %io, i32 3)
  %valid = icmp ule iN %any, %most
  %maybe = shl iN %a, %any
  %guarded = select i1 %valid, iN %maybe, iN 0
  call void @put(ptr addrspace(1) %io, i32 15, iN %guarded)
  ret void
}
