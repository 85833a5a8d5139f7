; A range attribute goes with its type, once it has told which limbs are known.
; REQUIRES: llvm-19+
; RUN: %opt -passes=spirv-legalize-types,spirv-legalize-clean-up -S %s | FileCheck %s --implicit-check-not='range('
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; The masked number has nothing in its high limb.
; CHECK-LABEL: define [2 x i64] @masked([2 x i64] %x, [2 x i64] %mask, i32 range(i32 0, 9) %legal)
; CHECK:         insertvalue [2 x i64] %{{.*}}, i64 0, 1
define range(i128 0, 256) i128 @masked(i128 %x, i128 range(i128 0, 256) %mask, i32 range(i32 0, 9) %legal) noinline {
  %low = and i128 %x, %mask
  ret i128 %low
}

; The padding of a carrier is dirty, so the range would be false of it.
; CHECK-LABEL: define i32 @inverted(i32 %x)
define range(i24 0, 16) i24 @inverted(i24 range(i24 -16, 0) %x) noinline {
  %result = xor i24 %x, -1
  ret i24 %result
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %x = load i128, ptr addrspace(1) %x.at, align 8
  %byte.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %byte = load i8, ptr addrspace(1) %byte.at, align 8
  %mask = zext i8 %byte to i128
  %masked = call range(i128 0, 256) i128 @masked(i128 %x, i128 %mask, i32 3)
  %masked.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %masked, ptr addrspace(1) %masked.to, align 8
  %short.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 3)
  %short = load i24, ptr addrspace(1) %short.at, align 8
  %negative = or i24 %short, -16
  %inverted = call range(i24 0, 16) i24 @inverted(i24 %negative)
  %wide = zext i24 %inverted to i128
  %wide.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i128 %wide, ptr addrspace(1) %wide.to, align 8
  ret void
}
