; A byte swap reverses the limbs, swaps each, and shifts the padding out.
; RUN: %at-width 48 | %opt -passes=spirv-legalize-integer-intrinsics -S | FileCheck %s
; RUN: %check-widths 16,48,80,128,208

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @test.i48(
; CHECK:         [[LIMB:%.*]] = zext i48 %a to i64
; CHECK-NEXT:    [[SWAPPED:%.*]] = call i64 @llvm.bswap.i64(i64 [[LIMB]])
; CHECK-NEXT:    lshr i64 [[SWAPPED]], 16
define void @test.iN(ptr addrspace(1) %io) {
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %swapped = call iN @llvm.bswap.iN(iN %a)
  call void @put(ptr addrspace(1) %io, i32 8, iN %swapped)
  ret void
}
