; For a GPU, no division of 64 bits is left, unless it is by a constant. A wide one loops over words.
; RUN: %opt -passes='spirv-legalize<driver=mesa-gpu>' -S %s | FileCheck %s --implicit-check-not='{{[su](div|rem) (i64|<)}}'
; RUN: %opt -passes=spirv-legalize-division -S %s | grep 'sdiv i64 %x, %odd'
; RUN: %check --driver=mesa-gpu
; RUN: %check --driver=intel-gpu

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; A quotient and its remainder share one call.
; CHECK-LABEL: @run(
; CHECK:         @legalize.divide.signed(
; CHECK-NOT:     @legalize.divide.signed(
; CHECK-COUNT-2: @legalize.divide.unsigned(
; CHECK:         udiv i64 {{.*}}, 10
; CHECK:         @legalize.divide.words.i128.i128(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %first = call i64 @get(ptr addrspace(1) %io, i32 0)
  %second = call i64 @get(ptr addrspace(1) %io, i32 1)
  %choice = call i64 @get(ptr addrspace(1) %io, i32 2)
  %by = and i64 %choice, 63
  %less = lshr i64 %choice, 59
  %shift = add i64 %less, 1
  %half = ashr i64 %first, %shift
  %x = add i64 %half, %shift
  %y = ashr i64 %second, %by
  %odd = or i64 %y, 1
  %quotient = sdiv i64 %x, %odd
  %rest = srem i64 %x, %odd
  %xs.0 = insertelement <2 x i64> poison, i64 %first, i32 0
  %xs = insertelement <2 x i64> %xs.0, i64 %x, i32 1
  %ys.0 = insertelement <2 x i64> poison, i64 %odd, i32 0
  %ys = shufflevector <2 x i64> %ys.0, <2 x i64> poison, <2 x i32> zeroinitializer
  %lanes = udiv <2 x i64> %xs, %ys
  %tenth = udiv i64 %first, 10
  %wide.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 4)
  %wide = load i128, ptr addrspace(1) %wide.at, align 8
  %other.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 6)
  %other = load i128, ptr addrspace(1) %other.at, align 8
  %twice = shl i64 %by, 1
  %amount = zext i64 %twice to i128
  %short = lshr i128 %other, %amount
  %divisor = or i128 %short, 1
  %ratio = udiv i128 %wide, %divisor
  store i128 %ratio, ptr addrspace(1) %wide.at, align 8
  store <2 x i64> %lanes, ptr addrspace(1) %other.at, align 8
  %quotient.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i64 %quotient, ptr addrspace(1) %quotient.to
  %both = xor i64 %rest, %tenth
  %rest.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store i64 %both, ptr addrspace(1) %rest.to
  ret void
}

; Words are moved as lanes. Small operands take a division of words, and others a reciprocal in floats.
; CHECK-LABEL: define {{.*}} @legalize.divide.signed(
; CHECK:         bitcast i64 {{.*}} to <2 x i32>
; CHECK:         udiv i32
; CHECK:         fdiv float {{.*}} !fpmath
