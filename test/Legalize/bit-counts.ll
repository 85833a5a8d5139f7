; Counts, reversals and funnel shifts work limb by limb, and take no account of a limb's padding.
; RUN: %at-width 80 | %opt -passes=spirv-legalize-integer-intrinsics -S \
; RUN:   | FileCheck %s --implicit-check-not='call i80 @llvm.' --implicit-check-not='call {{.*}}bitreverse'
; RUN: %at-width 80 | %opt -passes='spirv-legalize-integer-intrinsics<emitter=translator;no-workaround=exported-reverse>' -S \
; RUN:   | FileCheck %s --check-prefix=REVERSE
; RUN: %at-width 80 | %opt -passes='spirv-legalize-integer-intrinsics<ext=SPV_KHR_bit_instructions>' -S \
; RUN:   | FileCheck %s --check-prefix=REVERSE
; RUN: %check-widths 1,2,7,24,32,65,128,200
; RUN: %check-widths 40,64,128 --limb-bits=32

; REVERSE-COUNT-2: call i64 @llvm.bitreverse.i64(

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @test.i80(
define void @test.iN(ptr addrspace(1) %io) {
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %b = call iN @get(ptr addrspace(1) %io, i32 1)
  %c = call iN @get(ptr addrspace(1) %io, i32 2)
  %amount = call iN @get.amount(ptr addrspace(1) %io, i32 3)

  ; CHECK:      call i64 @llvm.ctlz.i64(i64 %{{.*}}, i1 false)
  ; CHECK:      sub i32 %{{.*}}, 48
  %low = lshr iN %a, %amount
  %leading = call iN @llvm.ctlz.iN(iN %low, i1 false)
  call void @put(ptr addrspace(1) %io, i32 8, iN %leading)

  ; CHECK:      or i64 %{{.*}}, 65536
  ; CHECK:      call i64 @llvm.cttz.i64(i64 %{{.*}}, i1 false)
  %high = shl iN %a, %amount
  %trailing = call iN @llvm.cttz.iN(iN %high, i1 false)
  call void @put(ptr addrspace(1) %io, i32 9, iN %trailing)

  ; CHECK-COUNT-2: call i64 @llvm.ctpop.i64(
  %ones = call iN @llvm.ctpop.iN(iN %a)
  call void @put(ptr addrspace(1) %io, i32 10, iN %ones)

  ; CHECK-COUNT-2: call i64 @llvm.bswap.i64(
  ; CHECK:         lshr i128 %{{.*}}, 48
  %reversed = call iN @llvm.bitreverse.iN(iN %a)
  call void @put(ptr addrspace(1) %io, i32 11, iN %reversed)

  ; CHECK:      urem i80 %c, 80
  %left = call iN @llvm.fshl.iN(iN %a, iN %b, iN %c)
  call void @put(ptr addrspace(1) %io, i32 12, iN %left)
  %right = call iN @llvm.fshr.iN(iN %a, iN %b, iN %c)
  call void @put(ptr addrspace(1) %io, i32 13, iN %right)
  %rotated = call iN @llvm.fshl.iN(iN %a, iN %a, iN 1)
  call void @put(ptr addrspace(1) %io, i32 14, iN %rotated)
  %unmoved = call iN @llvm.fshr.iN(iN %a, iN %b, iN 0)
  call void @put(ptr addrspace(1) %io, i32 15, iN %unmoved)
  ret void
}
