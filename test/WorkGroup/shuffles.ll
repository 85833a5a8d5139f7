; A shuffle or a broadcast of any type moves pieces that every device takes.
; RUN: %opt -passes=spirv-legalize-group-operations,spirv-legalize-outlined-shuffles -S %s | FileCheck %s --implicit-check-not='call spir_func'
; RUN: %check
; RUN: %check --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i128 @_Z17sub_group_shuffleoj(i128, i32) convergent
declare spir_func i1 @_Z21sub_group_shuffle_xorbj(i1, i32) convergent
declare spir_func half @_Z19sub_group_broadcastDhj(half, i32) convergent
declare spir_func i16 @_Z19sub_group_broadcasttj(i16, i32) convergent
declare spir_func <3 x float> @_Z17sub_group_shuffleDv3_fj(<3 x float>, i32) convergent
declare spir_func ptr addrspace(1) @_Z17sub_group_shufflePU3AS1mj(ptr addrspace(1), i32) convergent
declare spir_func i24 @__spirv_GroupNonUniformShuffle(i32, i24, i32) convergent
declare spir_func double @_Z17sub_group_shuffledj(double, i32) convergent

; Intel's runtime gives wrong values for a shuffle in a function that it does not inline.
; CHECK-NOT: @apart
define internal double @apart(double %value, i32 %lane) noinline convergent {
  %seen = call spir_func double @_Z17sub_group_shuffledj(double %value, i32 %lane)
  ret double %seen
}

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %short = trunc i64 %x to i32
  %lane = and i32 %short, 7
  %wide.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %wide = load i128, ptr addrspace(1) %wide.at, align 8

  ; CHECK-COUNT-2: call spir_func i64 @_Z17sub_group_shufflemj(i64 %{{.*}}, i32 %lane)
  %shuffled = call spir_func i128 @_Z17sub_group_shuffleoj(i128 %wide, i32 %lane)
  %shuffled.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %shuffled, ptr addrspace(1) %shuffled.to, align 8

  ; CHECK: call spir_func i32 @_Z21sub_group_shuffle_xorjj(i32 %{{.*}}, i32 5)
  %bit = trunc i128 %wide to i1
  %swapped = call spir_func i1 @_Z21sub_group_shuffle_xorbj(i1 %bit, i32 5)
  %swapped.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i1 %swapped, ptr addrspace(1) %swapped.to, align 8

  ; CHECK: call spir_func i32 @_Z19sub_group_broadcastjj(i32 %{{.*}}, i32 3)
  %half.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 4)
  %half = load half, ptr addrspace(1) %half.at, align 8
  %third = call spir_func half @_Z19sub_group_broadcastDhj(half %half, i32 3)
  %third.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store half %third, ptr addrspace(1) %third.to, align 8

  ; CHECK: call spir_func i32 @_Z19sub_group_broadcastjj(i32 %{{.*}}, i32 6)
  %narrow = trunc i64 %x to i16
  %sixth = call spir_func i16 @_Z19sub_group_broadcasttj(i16 %narrow, i32 6)
  %sixth.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 17)
  store i16 %sixth, ptr addrspace(1) %sixth.to, align 8

  ; CHECK-COUNT-2: call spir_func i64 @_Z17sub_group_shufflemj(
  %vector.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 4)
  %vector = load <3 x float>, ptr addrspace(1) %vector.at, align 8
  %vectors = call spir_func <3 x float> @_Z17sub_group_shuffleDv3_fj(<3 x float> %vector, i32 %lane)
  %vectors.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store <3 x float> %vectors, ptr addrspace(1) %vectors.to, align 8

  ; CHECK: ptrtoint ptr addrspace(1) %own to i64
  ; CHECK: call spir_func i64 @_Z17sub_group_shufflemj(
  %own = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 1)
  %other = call spir_func ptr addrspace(1) @_Z17sub_group_shufflePU3AS1mj(ptr addrspace(1) %own, i32 %lane)
  %read = load i64, ptr addrspace(1) %other
  %read.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store i64 %read, ptr addrspace(1) %read.to, align 8

  ; CHECK: call spir_func i32 @_Z30__spirv_GroupNonUniformShuffleijj(i32 3, i32 %{{.*}}, i32 %lane)
  %odd = trunc i128 %wide to i24
  %moved = call spir_func i24 @__spirv_GroupNonUniformShuffle(i32 3, i24 %odd, i32 %lane)
  %moved.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 15)
  store i24 %moved, ptr addrspace(1) %moved.to, align 8

  ; CHECK: call spir_func double @_Z17sub_group_shuffledj(
  %real = sitofp i32 %short to double
  %seen = call double @apart(double %real, i32 %lane)
  %seen.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  store double %seen, ptr addrspace(1) %seen.to, align 8
  ret void
}
