; A wide sum across a group adds half limbs in whole ones, so that no carry is lost.
; RUN: %opt -passes=spirv-legalize-group-operations,spirv-legalize-outlined-shuffles -S %s | FileCheck %s --implicit-check-not='call spir_func'
; RUN: %check
; RUN: %check --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i128 @_Z20sub_group_reduce_addo(i128) convergent
declare spir_func i65 @_Z28sub_group_scan_exclusive_addDU65_(i65) convergent
declare spir_func i24 @__spirv_GroupIAdd(i32, i32, i24) convergent
declare spir_func <2 x i8> @_Z20sub_group_reduce_addDv2_h(<2 x i8>) convergent

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %wide.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %wide = load i128, ptr addrspace(1) %wide.at, align 8

  ; CHECK-COUNT-3: call spir_func i64 @_Z20sub_group_reduce_addm(
  %total = call spir_func i128 @_Z20sub_group_reduce_addo(i128 %wide)
  %total.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %total, ptr addrspace(1) %total.to, align 8

  ; CHECK-COUNT-2: call spir_func i64 @_Z28sub_group_scan_exclusive_addm(
  %odd = trunc i128 %wide to i65
  %before = call spir_func i65 @_Z28sub_group_scan_exclusive_addDU65_(i65 %odd)
  %before.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i65 %before, ptr addrspace(1) %before.to, align 8

  ; CHECK: call spir_func i32 @_Z17__spirv_GroupIAddiij(i32 3, i32 1,
  %short = trunc i128 %wide to i24
  %so.far = call spir_func i24 @__spirv_GroupIAdd(i32 3, i32 1, i24 %short)
  %so.far.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i24 %so.far, ptr addrspace(1) %so.far.to, align 8

  ; CHECK-COUNT-2: call spir_func i32 @_Z20sub_group_reduce_addj(
  %bytes.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %bytes = load <2 x i8>, ptr addrspace(1) %bytes.at, align 8
  %totals = call spir_func <2 x i8> @_Z20sub_group_reduce_addDv2_h(<2 x i8> %bytes)
  %totals.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 13)
  store <2 x i8> %totals, ptr addrspace(1) %totals.to, align 8
  ret void
}
