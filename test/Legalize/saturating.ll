; Saturating arithmetic, min, max and abs become compares and selects, where no device has them.
; RUN: %at-width 24 | %opt -passes=spirv-legalize-integer-intrinsics -S \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}@llvm.'
; RUN: %at-width 32 | %opt -passes='spirv-legalize-integer-intrinsics<driver=none>' -S \
; RUN:   | FileCheck %s --check-prefix=LEGAL --implicit-check-not='call {{.*}}shl.sat'
; RUN: %check-widths 1,2,16,24,65,128

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; LEGAL: call i32 @llvm.uadd.sat.i32(
; LEGAL: call i32 @llvm.smin.i32(
; LEGAL: call i32 @llvm.abs.i32(

; CHECK-LABEL: @test.i24(
define void @test.iN(ptr addrspace(1) %io) {
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %b = call iN @get(ptr addrspace(1) %io, i32 1)

  ; CHECK:      [[SUM:%.*]] = add i24 %a, %b
  ; CHECK-NEXT: [[CARRY:%.*]] = icmp ult i24 [[SUM]], %a
  ; CHECK-NEXT: select i1 [[CARRY]], i24 -1, i24 [[SUM]]
  %uadd = call iN @llvm.uadd.sat.iN(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 8, iN %uadd)
  %usub = call iN @llvm.usub.sat.iN(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 9, iN %usub)
  ; CHECK:      select i1 %{{.*}}, i24 -8388608, i24 8388607
  %sadd = call iN @llvm.sadd.sat.iN(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 10, iN %sadd)
  %ssub = call iN @llvm.ssub.sat.iN(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 11, iN %ssub)

  ; CHECK:      [[LESS:%.*]] = icmp slt i24 %a, %b
  ; CHECK-NEXT: select i1 [[LESS]], i24 %a, i24 %b
  %smin = call iN @llvm.smin.iN(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 12, iN %smin)
  %smax = call iN @llvm.smax.iN(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 13, iN %smax)
  %umin = call iN @llvm.umin.iN(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 14, iN %umin)
  %umax = call iN @llvm.umax.iN(iN %a, iN %b)
  call void @put(ptr addrspace(1) %io, i32 15, iN %umax)
  ; CHECK:      ashr i24 %a, 23
  %abs = call iN @llvm.abs.iN(iN %a, i1 false)
  call void @put(ptr addrspace(1) %io, i32 16, iN %abs)

  ; Shifted down first, about half of the values have room to shift up.
  %down = call iN @get.amount(ptr addrspace(1) %io, i32 2)
  %up = call iN @get.amount(ptr addrspace(1) %io, i32 3)
  %unsigned = lshr iN %a, %down
  %signed = ashr iN %a, %down
  ; CHECK:      [[UP:%.*]] = shl i24 %unsigned, %up
  ; CHECK-NEXT: lshr i24 [[UP]], %up
  %ushl = call iN @llvm.ushl.sat.iN(iN %unsigned, iN %up)
  call void @put(ptr addrspace(1) %io, i32 17, iN %ushl)
  %sshl = call iN @llvm.sshl.sat.iN(iN %signed, iN %up)
  call void @put(ptr addrspace(1) %io, i32 18, iN %sshl)
  ret void
}
