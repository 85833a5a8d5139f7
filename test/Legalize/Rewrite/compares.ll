; A compare extends both top limbs. Only the top limb of an order is signed.
; RUN: %at-width 24 | %opt -passes=spirv-legalize-types -S | FileCheck %s --check-prefix=ONE
; RUN: %at-width 128 | %opt -passes=spirv-legalize-types -S | FileCheck %s --check-prefix=TWO --implicit-check-not='br '
; RUN: %check-widths 2,7,24,33,65,128,200

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; ONE-LABEL:   define internal i1 @equal(
; ONE-COUNT-2:   and i32 %{{[ab]}}, 16777215
; ONE-NEXT:      icmp eq i32
; TWO-LABEL:   define internal i1 @equal(
; TWO:           [[ANY:%.*]] = or i64
; TWO-NEXT:      icmp eq i64 [[ANY]], 0
define internal i1 @equal(iN %a, iN %b) {
  %holds = icmp eq iN %a, %b
  ret i1 %holds
}

; ONE-LABEL:   define internal i1 @less(
; ONE-COUNT-2:   ashr i32 %{{.*}}, 8
; ONE-NEXT:      icmp slt i32
; TWO-LABEL:   define internal i1 @less(
; TWO:           icmp ult i64
; TWO-NEXT:      icmp eq i64
; TWO-NEXT:      and i1
; TWO-NEXT:      icmp slt i64
; TWO-NEXT:      or i1
define internal i1 @less(iN %a, iN %b) {
  %holds = icmp slt iN %a, %b
  ret i1 %holds
}

define void @test.iN(ptr addrspace(1) %io) {
  ; The numbers agree above a random bit, so that each limb gets to decide.
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %noise = call iN @get(ptr addrspace(1) %io, i32 1)
  %amount = call iN @get.amount(ptr addrspace(1) %io, i32 2)
  %difference = lshr iN %noise, %amount
  %near = xor iN %a, %difference
  call void @put(ptr addrspace(1) %io, i32 3, iN %near)
  %near.at = call ptr addrspace(1) @cell(ptr addrspace(1) %io, i32 3)
  %b = load volatile iN, ptr addrspace(1) %near.at, align 8

  %eq = call i1 @equal(iN %a, iN %b)
  call void @put.bit(ptr addrspace(1) %io, i32 8, i1 %eq)
  %ne = icmp ne iN %a, %b
  call void @put.bit(ptr addrspace(1) %io, i32 9, i1 %ne)
  %slt = call i1 @less(iN %a, iN %b)
  call void @put.bit(ptr addrspace(1) %io, i32 10, i1 %slt)
  %sle = icmp sle iN %a, %b
  call void @put.bit(ptr addrspace(1) %io, i32 11, i1 %sle)
  %sgt = icmp sgt iN %a, %noise
  call void @put.bit(ptr addrspace(1) %io, i32 12, i1 %sgt)
  %sge = icmp sge iN %a, %b
  call void @put.bit(ptr addrspace(1) %io, i32 13, i1 %sge)
  %ult = icmp ult iN %a, %b
  call void @put.bit(ptr addrspace(1) %io, i32 14, i1 %ult)
  %ule = icmp ule iN %a, %noise
  call void @put.bit(ptr addrspace(1) %io, i32 15, i1 %ule)
  %ugt = icmp ugt iN %a, %b
  call void @put.bit(ptr addrspace(1) %io, i32 16, i1 %ugt)
  %uge = icmp uge iN %a, %b
  call void @put.bit(ptr addrspace(1) %io, i32 17, i1 %uge)

  %negative = icmp slt iN %a, 0
  call void @put.bit(ptr addrspace(1) %io, i32 18, i1 %negative)
  %small = icmp ugt iN 1, %difference
  call void @put.bit(ptr addrspace(1) %io, i32 19, i1 %small)
  %almost.all = icmp uge iN %a, -2
  call void @put.bit(ptr addrspace(1) %io, i32 20, i1 %almost.all)
  ret void
}
