; Math on half goes through float, and gives what one rounding would.
; RUN: %opt -passes=spirv-legalize-half-math,spirv-legalize-math-functions -S %s | FileCheck %s --implicit-check-not='call half'
; RUN: spirv-legalize %s --check --kernel halves --global 4096 --arg 'u16[32768]=random' --arg 'f16[32768]'

; 3 * (1 + 1/1024) is a tie, which the smallest addend breaks though float has no room for it.
; RUN: spirv-legalize %s --run --kernel fused --global 1 --arg 'f16[]=3072,1.0009765625,-6e-8' \
; RUN:   | FileCheck %s --check-prefix=FUSED
; FUSED: = 3074,
; RUN: spirv-legalize %s --run --kernel floats --global 1 --arg 'f32[]=2,-1.5' | FileCheck %s --check-prefix=FLOATS
; The math library has constant data, for which the shim of Apple's GPUs has no buffer.
; UNSUPPORTED: apple
; FLOATS: = 100, -1.5

target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare half @llvm.fabs.f16(half)
declare half @llvm.copysign.f16(half, half)
declare half @llvm.floor.f16(half)
declare half @llvm.sqrt.f16(half)
declare half @llvm.fma.f16(half, half, half)
declare <2 x half> @llvm.rint.v2f16(<2 x half>)
declare float @llvm.exp10.f32(float)
declare float @llvm.canonicalize.f32(float)

; CHECK-LABEL: @halves(
; CHECK:         and i16 {{.*}}, 32767
; CHECK:         and i16 {{.*}}, -32768
; CHECK:         call float @llvm.floor.f32(
; CHECK:         call float @llvm.sqrt.f32(
; CHECK-COUNT-2: call float @llvm.rint.f32(
define spir_kernel void @halves(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %from = getelementptr <8 x half>, ptr addrspace(1) %in, i64 %id
  %all = load <8 x half>, ptr addrspace(1) %from
  %x = extractelement <8 x half> %all, i32 0
  %y = extractelement <8 x half> %all, i32 1
  %z = extractelement <8 x half> %all, i32 2
  %pair = shufflevector <8 x half> %all, <8 x half> poison, <2 x i32> <i32 3, i32 4>
  %size = call half @llvm.fabs.f16(half %x)
  %signed = call half @llvm.copysign.f16(half %x, half %y)
  %floor = call half @llvm.floor.f16(half %x)
  %root = call half @llvm.sqrt.f16(half %size)
  %fused = call half @llvm.fma.f16(half %x, half %y, half %z)
  %near = call <2 x half> @llvm.rint.v2f16(<2 x half> %pair)
  %r1 = shufflevector <2 x half> %near, <2 x half> zeroinitializer,
                      <8 x i32> <i32 0, i32 1, i32 2, i32 2, i32 2, i32 2, i32 2, i32 2>
  %r2 = insertelement <8 x half> %r1, half %size, i32 2
  %r3 = insertelement <8 x half> %r2, half %signed, i32 3
  %r4 = insertelement <8 x half> %r3, half %floor, i32 4
  %r5 = insertelement <8 x half> %r4, half %root, i32 5
  %r6 = insertelement <8 x half> %r5, half %fused, i32 6
  %to = getelementptr <8 x half>, ptr addrspace(1) %out, i64 %id
  store <8 x half> %r6, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @fused(
; CHECK:         fmul float
; CHECK:         or i32 {{.*}}, 1
; CHECK:         fptrunc float
define spir_kernel void @fused(ptr addrspace(1) %io) {
  %all = load [3 x half], ptr addrspace(1) %io
  %x = extractvalue [3 x half] %all, 0
  %y = extractvalue [3 x half] %all, 1
  %z = extractvalue [3 x half] %all, 2
  %fused = call half @llvm.fma.f16(half %x, half %y, half %z)
  store half %fused, ptr addrspace(1) %io
  ret void
}

; CHECK-LABEL: @floats(
; CHECK:         call spir_func float @_Z5exp10f(
; CHECK:         fcmp uno
define spir_kernel void @floats(ptr addrspace(1) %io) {
  %x = load float, ptr addrspace(1) %io
  %power = call float @llvm.exp10.f32(float %x)
  store float %power, ptr addrspace(1) %io
  %second = getelementptr float, ptr addrspace(1) %io, i64 1
  %y = load float, ptr addrspace(1) %second
  %same = call float @llvm.canonicalize.f32(float %y)
  store float %same, ptr addrspace(1) %second
  ret void
}
