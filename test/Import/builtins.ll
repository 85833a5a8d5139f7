; Builtins get the spelling and the size_t that the device knows.
; RUN: %opt -passes=spirv-legalize-hints,spirv-legalize-size-types,spirv-legalize-any-and-all,spirv-legalize-unmangled-builtins -S %s | FileCheck %s
; RUN: %opt -passes='spirv-legalize-hints<emitter=backend>,spirv-legalize-size-types<emitter=backend>,spirv-legalize-any-and-all<emitter=backend>,spirv-legalize-unmangled-builtins<emitter=backend>' -S %s | FileCheck %s --check-prefix=BACKEND
; RUN: %check

; BACKEND: call spir_func i64 @__spirv_ocl_u_mul_hi(

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i32 @_Z12get_local_idj(i32)
declare spir_func i64 @__spirv_ocl_u_mul_hi(i64, i64)
declare spir_func i64 @__spirv_ocl_s_mul_hi(i64, i64)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  ; CHECK:      [[ID:%.*]] = call spir_func i64 @_Z12get_local_idj(i32 0)
  ; CHECK-NEXT: trunc i64 [[ID]] to i32
  %lane = call spir_func i32 @_Z12get_local_idj(i32 0)
  %x = call i64 @get(ptr addrspace(1) %io, i32 %lane)
  %y = call i64 @get(ptr addrspace(1) %io, i32 16)
  ; CHECK: call spir_func i64 @_Z20__spirv_ocl_u_mul_himm(
  %unsigned = call spir_func i64 @__spirv_ocl_u_mul_hi(i64 %x, i64 %y)
  call void @put(ptr addrspace(1) %io, i32 20, i64 %unsigned)
  ; CHECK: call spir_func i64 @_Z20__spirv_ocl_s_mul_hill(
  %signed = call spir_func i64 @__spirv_ocl_s_mul_hi(i64 %x, i64 %y)
  call void @put(ptr addrspace(1) %io, i32 21, i64 %signed)
  ret void
}
