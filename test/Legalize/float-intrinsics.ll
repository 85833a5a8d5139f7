; Float intrinsics that an emitter refuses or gets wrong.
; RUN: %opt -passes=spirv-legalize-float-intrinsics -S %s \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}@llvm.{{m|l|is|powi}}'
; RUN: %if llvm-22 %{ %opt -passes='spirv-legalize-float-intrinsics<emitter=backend>' -S %s \
; RUN:   | FileCheck %s --check-prefix=BACKEND %}
; RUN: %check
; llvmpipe's math library cannot run these functions.
; UNSUPPORTED: mesa, zink

; BACKEND: call i1 @llvm.is.fpclass.f32(

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i64 @_Z13get_global_idj(i32)

; Both zeros, the least subnormal, two normal numbers, both infinities and a NaN. The items take each pair.
@special = internal addrspace(2) constant [8 x i32] [i32 0, i32 u0x80000000, i32 1, i32 u0x40200000, i32 u0xc0600000, i32 u0x7f800000, i32 u0xff800000, i32 u0x7fc00000]

define internal float @pick(i64 %number) {
  %index = and i64 %number, 7
  %address = getelementptr float, ptr addrspace(2) @special, i64 %index
  %value = load float, ptr addrspace(2) %address
  ret float %value
}

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %row = lshr i64 %id, 3
  %a = call float @pick(i64 %id)
  %b = call float @pick(i64 %row)

  ; CHECK: fcmp olt float %a, %b
  ; CHECK: fcmp uno float %a, %a
  %least = call float @llvm.minimum.f32(float %a, float %b)
  %least.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store float %least, ptr addrspace(1) %least.to, align 8
  ; CHECK: fcmp ogt float %a, %b
  %most = call float @llvm.maximum.f32(float %a, float %b)
  %most.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store float %most, ptr addrspace(1) %most.to, align 8

  ; CHECK: and i32 %{{.*}}, 2147483647
  %nan.or.inf = call i1 @llvm.is.fpclass.f32(float %a, i32 519)
  %nan.or.inf.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i1 %nan.or.inf, ptr addrspace(1) %nan.or.inf.to, align 8
  %negative.zero.or.subnormal = call i1 @llvm.is.fpclass.f32(float %a, i32 160)
  %negative.zero.or.subnormal.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store i1 %negative.zero.or.subnormal, ptr addrspace(1) %negative.zero.or.subnormal.to, align 8
  %negative.normal.or.quiet = call i1 @llvm.is.fpclass.f32(float %a, i32 10)
  %negative.normal.or.quiet.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i1 %negative.normal.or.quiet, ptr addrspace(1) %negative.normal.or.quiet.to, align 8

  ; An exponent beyond 32 bits must not wrap around.
  %count = sub i64 %id, 32
  %far = shl i64 %row, 32
  %exponent = xor i64 %count, %far
  ; CHECK: call i64 @llvm.smin.i64(i64 %exponent, i64 2147483647)
  ; CHECK: call spir_func double @_Z5ldexpdi(
  %scaled = call double @llvm.ldexp.f64.i64(double 1.5, i64 %exponent)
  %scaled.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 13)
  store double %scaled, ptr addrspace(1) %scaled.to, align 8
  ; CHECK: call spir_func double @_Z4powndi(
  %power = call double @llvm.powi.f64.i64(double -2.0, i64 %count)
  %power.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store double %power, ptr addrspace(1) %power.to, align 8
  ret void
}
