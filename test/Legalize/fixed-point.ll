; Fixed-point products and quotients are computed at twice the width.
; The host run lacks these intrinsics, so the results are spelled out. They have 8 bits of fraction.
; RUN: %opt -passes=spirv-legalize-integer-intrinsics -S %s | FileCheck %s --implicit-check-not='call {{.*}}.fix'
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[8]' --arg i32=-640 --arg i32=769 --arg i32=0x7fffff00 \
; RUN:   | FileCheck %s --check-prefix=RESULT

; -2.5 * 3.004 and -2.5 / 3.004 round down; the rest are 3.004 squared, 1 / 3.004, and four that saturate.
; RESULT: -1923, -214, 2310, 85, -2147483648, -1, -2147483648, -1{{$}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

define internal void @put(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %value, ptr addrspace(1) %address
  ret void
}

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %out, i32 %negative, i32 %positive, i32 %large) {
  ; CHECK:      [[PRODUCT:%.*]] = mul i64
  ; CHECK-NEXT: ashr i64 [[PRODUCT]], 8
  %smul = call i32 @llvm.smul.fix.i32(i32 %negative, i32 %positive, i32 8)
  call void @put(ptr addrspace(1) %out, i32 0, i32 %smul)
  ; CHECK:      sdiv i65
  %sdiv = call i32 @llvm.sdiv.fix.i32(i32 %negative, i32 %positive, i32 8)
  call void @put(ptr addrspace(1) %out, i32 1, i32 %sdiv)
  %umul = call i32 @llvm.umul.fix.i32(i32 %positive, i32 %positive, i32 8)
  call void @put(ptr addrspace(1) %out, i32 2, i32 %umul)
  ; CHECK:      udiv i65
  %udiv = call i32 @llvm.udiv.fix.i32(i32 256, i32 %positive, i32 8)
  call void @put(ptr addrspace(1) %out, i32 3, i32 %udiv)

  ; CHECK:      select i1 %{{.*}}, i32 -2147483648, i32 2147483647
  %smul.sat = call i32 @llvm.smul.fix.sat.i32(i32 %negative, i32 %large, i32 8)
  call void @put(ptr addrspace(1) %out, i32 4, i32 %smul.sat)
  %umul.sat = call i32 @llvm.umul.fix.sat.i32(i32 %positive, i32 %large, i32 8)
  call void @put(ptr addrspace(1) %out, i32 5, i32 %umul.sat)
  %sdiv.sat = call i32 @llvm.sdiv.fix.sat.i32(i32 %large, i32 -3, i32 8)
  call void @put(ptr addrspace(1) %out, i32 6, i32 %sdiv.sat)
  %udiv.sat = call i32 @llvm.udiv.fix.sat.i32(i32 %large, i32 3, i32 8)
  call void @put(ptr addrspace(1) %out, i32 7, i32 %udiv.sat)
  ret void
}
