; pocl has no shuffle up or down, so these become the plain one. A lane out of range keeps its own value.
; RUN: %opt -passes=spirv-legalize-group-operations,spirv-legalize-outlined-shuffles -S %s \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}{{intel|_down|_up|Down}}' --implicit-check-not='br '
; RUN: %opt -passes='spirv-legalize-group-operations<ext=SPV_INTEL_subgroups>,spirv-legalize-outlined-shuffles<ext=SPV_INTEL_subgroups>' -S %s | FileCheck %s --check-prefix=INTEL
; RUN: %check

; INTEL: call spir_func i32 @_Z28intel_sub_group_shuffle_downjjj(

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i32 @_Z22sub_group_shuffle_downjj(i32, i32) convergent
declare spir_func i128 @_Z20sub_group_shuffle_upoj(i128, i32) convergent
declare spir_func float @_Z34__spirv_GroupNonUniformShuffleDownifj(i32, float, i32) convergent
declare spir_func i32 @_Z28intel_sub_group_shuffle_downjjj(i32, i32, i32) convergent
declare spir_func i32 @_Z26intel_sub_group_shuffle_upjjj(i32, i32, i32) convergent
declare spir_func i32 @_Z27intel_sub_group_shuffle_xorjj(i32, i32) convergent

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %a.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %a = load i32, ptr addrspace(1) %a.at, align 8
  %b.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 1)
  %b = load i32, ptr addrspace(1) %b.at, align 8
  %wide.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %wide = load i128, ptr addrspace(1) %wide.at, align 8
  %delta = and i32 %b, 7

  ; The distance may be anything, even one that wraps around.
  ; CHECK:      [[OWN:%.*]] = call spir_func i32 @_Z22get_sub_group_local_idv()
  ; CHECK-NEXT: call spir_func i32 @_Z18get_sub_group_sizev()
  ; CHECK:      [[LANE:%.*]] = select i1 %{{.*}}, i32 %{{.*}}, i32 [[OWN]]
  ; CHECK-NEXT: call spir_func i32 @_Z17sub_group_shufflejj(i32 %a, i32 [[LANE]])
  %far = call spir_func i32 @_Z22sub_group_shuffle_downjj(i32 %a, i32 %b)
  %far.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i32 %far, ptr addrspace(1) %far.to, align 8
  ; CHECK-COUNT-2: call spir_func i64 @_Z17sub_group_shufflemj(
  %up = call spir_func i128 @_Z20sub_group_shuffle_upoj(i128 %wide, i32 %delta)
  %up.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store i128 %up, ptr addrspace(1) %up.to, align 8
  ; CHECK: call spir_func float @_Z17sub_group_shufflefj(float %real,
  %real = sitofp i32 %a to float
  %down = call spir_func float @_Z34__spirv_GroupNonUniformShuffleDownifj(i32 3, float %real, i32 %delta)
  %down.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store float %down, ptr addrspace(1) %down.to, align 8

  ; Intel's forms take a second value, for the lanes past the end.
  ; CHECK: call spir_func i32 @_Z17sub_group_shufflejj(i32 %a,
  ; CHECK: call spir_func i32 @_Z17sub_group_shufflejj(i32 %b,
  %next = call spir_func i32 @_Z28intel_sub_group_shuffle_downjjj(i32 %a, i32 %b, i32 %delta)
  %next.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i32 %next, ptr addrspace(1) %next.to, align 8
  %previous = call spir_func i32 @_Z26intel_sub_group_shuffle_upjjj(i32 %a, i32 %b, i32 %delta)
  %previous.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 13)
  store i32 %previous, ptr addrspace(1) %previous.to, align 8
  ; CHECK: call spir_func i32 @_Z21sub_group_shuffle_xorjj(i32 %a, i32 6)
  %across = call spir_func i32 @_Z27intel_sub_group_shuffle_xorjj(i32 %a, i32 6)
  %across.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store i32 %across, ptr addrspace(1) %across.to, align 8
  ret void
}
