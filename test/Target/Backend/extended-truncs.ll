; The back end makes an invalid module of zext(trunc X), if X is wider than the result.
; RUN: %opt -passes=spirv-legalize-extended-truncs -S %s | FileCheck %s
; RUN: %opt -passes='spirv-legalize-extended-truncs<emitter=translator>' -S %s | FileCheck %s --check-prefix=KEPT
; RUN: %check
; RUN: %if llvm-22+ %{ %shows-fault tool %}
; SYMPTOM: {{same bit width as Result Type: BitwiseAnd|same dimension as Result Type: UConvert}}

; KEPT: %narrower = zext i8 %byte to i32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  ; CHECK:      [[WORD:%.*]] = trunc i64 %x to i32
  ; CHECK-NEXT: and i32 [[WORD]], 255
  %short = trunc i64 %x to i16
  %byte = trunc i16 %short to i8
  %narrower = zext i8 %byte to i32
  %narrower.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i32 %narrower, ptr addrspace(1) %narrower.to, align 8

  ; CHECK: %as.wide = zext i8 %byte to i64
  %as.wide = zext i8 %byte to i64
  call void @put(ptr addrspace(1) %io, i32 9, i64 %as.wide)

  ; CHECK:      [[LANES:%.*]] = trunc <2 x i64> %longs to <2 x i16>
  ; CHECK-NEXT: and <2 x i16> [[LANES]],
  %longs.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %longs = load <2 x i64>, ptr addrspace(1) %longs.at, align 8
  %bytes = trunc <2 x i64> %longs to <2 x i8>
  %shorts = zext <2 x i8> %bytes to <2 x i16>
  %shorts.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store <2 x i16> %shorts, ptr addrspace(1) %shorts.to, align 8
  ret void
}
