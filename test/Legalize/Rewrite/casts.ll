; A truncation drops limbs and masks nothing. An extension cleans the top limb, and adds limbs of zero or the sign.
; RUN: %opt -passes=spirv-legalize-types -S %s | FileCheck %s
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: define i32 @truncate([2 x i64] %x)
; CHECK:         [[LOW:%.*]] = extractvalue [2 x i64] %x, 0
; CHECK:         [[SHORT:%.*]] = trunc i64 [[LOW]] to i32
; CHECK-NEXT:    ret i32 [[SHORT]]
define i24 @truncate(i128 %x) {
  %short = trunc i128 %x to i24
  ret i24 %short
}

; CHECK-LABEL: define [2 x i64] @zero_extend(i32 %x)
; CHECK-NEXT:    [[CLEAN:%.*]] = and i32 %x, 16777215
; CHECK-NEXT:    zext i32 [[CLEAN]] to i64
; CHECK:         insertvalue [2 x i64] %{{.*}}, i64 0, 1
define i100 @zero_extend(i24 %x) {
  %long = zext i24 %x to i100
  ret i100 %long
}

; CHECK-LABEL: define [4 x i64] @sign_extend([2 x i64] %x)
; CHECK:         shl i64 %{{.*}}, 63
; CHECK-NEXT:    [[SIGN:%.*]] = ashr i64 %{{.*}}, 63
; CHECK-COUNT-3: insertvalue [4 x i64] %{{.*}}, i64 [[SIGN]],
define i200 @sign_extend(i65 %x) {
  %long = sext i65 %x to i200
  ret i200 %long
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %wide.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %wide = load i128, ptr addrspace(1) %wide.at, align 8
  %i24 = call i24 @truncate(i128 %wide)
  %zeros = call i100 @zero_extend(i24 %i24)
  %zeros.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i100 %zeros, ptr addrspace(1) %zeros.to, align 8
  %i65 = trunc i128 %wide to i65
  %signs = call i200 @sign_extend(i65 %i65)
  %signs.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i200 %signs, ptr addrspace(1) %signs.to, align 8

  ; Within one limb, to a larger limb, and to a legal type.
  %i17 = trunc i24 %i24 to i17
  %same.limb = sext i17 %i17 to i30
  %same.limb.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store i30 %same.limb, ptr addrspace(1) %same.limb.to, align 8
  %i3 = trunc i17 %i17 to i3
  %larger.limb = sext i3 %i3 to i33
  %larger.limb.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 15)
  store i33 %larger.limb, ptr addrspace(1) %larger.limb.to, align 8
  %legal = zext i33 %larger.limb to i64
  call void @put(ptr addrspace(1) %io, i32 16, i64 %legal)
  %top.limb = zext i65 %i65 to i127
  %top.limb.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 17)
  store i127 %top.limb, ptr addrspace(1) %top.limb.to, align 8

  %bit = trunc i65 %i65 to i1
  %mask = sext i1 %bit to i72
  %mask.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 19)
  store i72 %mask, ptr addrspace(1) %mask.to, align 8
  %one = zext i1 %bit to i2
  %one.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 21)
  store i2 %one, ptr addrspace(1) %one.to, align 8
  ret void
}
