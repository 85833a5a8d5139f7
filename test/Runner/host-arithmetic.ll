; DEFINE: %{run} = spirv-run --reference %s --global 1 --kernel

target triple = "spirv64"

; With a = 2^4095 + 12345 and b = 2^4000 + 7.
; RUN: %{run} wide --arg 'i4096[5]' --arg i4096=12345 --arg f64=-1e30 | FileCheck %s --check-prefix=WIDE
; WIDE: = 39614081257132168796771975167, -39614081257132168796771975167, 470650, -1000000000000000019884624838656, 4082{{$}}
define spir_kernel void @wide(ptr addrspace(1) %out, i4096 %low, double %real) {
  %top = shl i4096 1, 4095
  %a = add i4096 %top, %low
  %high = shl i4096 1, 4000
  %b = add i4096 %high, 7
  %unsigned = udiv i4096 %a, %b
  call void @put.i4096(ptr addrspace(1) %out, i32 0, i4096 %unsigned)
  %signed = sdiv i4096 %a, %b
  call void @put.i4096(ptr addrspace(1) %out, i32 1, i4096 %signed)
  %rest = urem i4096 %a, 1000003
  call void @put.i4096(ptr addrspace(1) %out, i32 2, i4096 %rest)
  %integer = fptosi double %real to i4096
  call void @put.i4096(ptr addrspace(1) %out, i32 3, i4096 %integer)
  %zeros = call i4096 @llvm.ctlz.i4096(i4096 %low, i1 false)
  call void @put.i4096(ptr addrspace(1) %out, i32 4, i4096 %zeros)
  ret void
}

; RUN: %{run} halves --arg 'f16[6]' --arg i128=2049 --arg f16=2 | FileCheck %s --check-prefix=HALVES
; HALVES: = 2048, inf, 0.6665039, 1.4140625, 16, 1.0009766{{$}}
define spir_kernel void @halves(ptr addrspace(1) %out, i128 %n, half %two) {
  %long = sext i128 %n to i4096
  %huge = shl i4096 %long, 4000
  %tie = sitofp i128 %n to half
  call void @put.half(ptr addrspace(1) %out, i32 0, half %tie)
  %overflow = uitofp i4096 %huge to half
  call void @put.half(ptr addrspace(1) %out, i32 1, half %overflow)
  %quotient = fdiv half %two, 3.0
  call void @put.half(ptr addrspace(1) %out, i32 2, half %quotient)
  %root = call spir_func half @_Z4sqrtDh(half %two)
  call void @put.half(ptr addrspace(1) %out, i32 3, half %root)
  %scaled = call spir_func half @_Z5ldexpDhi(half %two, i32 3)
  call void @put.half(ptr addrspace(1) %out, i32 4, half %scaled)
  %once = fptrunc double 0x3FF0020000000001 to half
  call void @put.half(ptr addrspace(1) %out, i32 5, half %once)
  ret void
}

; The mangling gives the sign.
; RUN: %{run} signs --arg 'i24[8]' --arg i24=-2 | FileCheck %s --check-prefix=SIGNS
; SIGNS: = -2, 5, -1, 4, -1, 4, 0, 8388607{{$}}
define spir_kernel void @signs(ptr addrspace(1) %out, i24 %x) {
  %smin = call spir_func i24 @_Z3minDB24_S_(i24 %x, i24 5)
  call void @put.i24(ptr addrspace(1) %out, i32 0, i24 %smin)
  %umin = call spir_func i24 @_Z3minDU24_S_(i24 %x, i24 5)
  call void @put.i24(ptr addrspace(1) %out, i32 1, i24 %umin)
  %shigh = call spir_func i24 @_Z6mul_hiDB24_S_(i24 %x, i24 5)
  call void @put.i24(ptr addrspace(1) %out, i32 2, i24 %shigh)
  %uhigh = call spir_func i24 @_Z6mul_hiDU24_S_(i24 %x, i24 5)
  call void @put.i24(ptr addrspace(1) %out, i32 3, i24 %uhigh)
  %spirv.shigh = call spir_func i24 @__spirv_ocl_s_mul_hi(i24 %x, i24 5)
  call void @put.i24(ptr addrspace(1) %out, i32 4, i24 %spirv.shigh)
  %spirv.uhigh = call spir_func i24 @__spirv_ocl_u_mul_hi(i24 %x, i24 5)
  call void @put.i24(ptr addrspace(1) %out, i32 5, i24 %spirv.uhigh)
  %zeros = call spir_func i24 @_Z3clzDU24_(i24 %x)
  call void @put.i24(ptr addrspace(1) %out, i32 6, i24 %zeros)
  %limit = call i24 @llvm.fptosi.sat.i24.f32(float 1.0e9)
  call void @put.i24(ptr addrspace(1) %out, i32 7, i24 %limit)
  ret void
}

; RUN: spirv-run --reference %s --global 8 --local 4 --kernel atomics --arg 'i32[1]' --arg 'i32[1]' \
; RUN:   --arg 'i32[1]' --arg 'u8[1]' | FileCheck %s --check-prefix=ATOMICS
; ATOMICS:      = 24
; ATOMICS-NEXT: = -3
; ATOMICS-NEXT: = 9
; ATOMICS-NEXT: = 248
define spir_kernel void @atomics(ptr addrspace(1) %sum, ptr addrspace(1) %least, ptr addrspace(1) %once, ptr addrspace(1) %byte) {
  call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %sum, i32 3)
  call spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1) %least, i32 -3)
  call spir_func i32 @__spirv_AtomicCompareExchange(ptr addrspace(1) %once, i32 1, i32 0, i32 0, i32 9, i32 0)
  atomicrmw sub ptr addrspace(1) %byte, i8 1 monotonic
  ret void
}

define void @put.i4096(ptr addrspace(1) %out, i32 %index, i4096 %value) {
  %at = getelementptr i4096, ptr addrspace(1) %out, i32 %index
  store i4096 %value, ptr addrspace(1) %at
  ret void
}

define void @put.half(ptr addrspace(1) %out, i32 %index, half %value) {
  %at = getelementptr half, ptr addrspace(1) %out, i32 %index
  store half %value, ptr addrspace(1) %at
  ret void
}

define void @put.i24(ptr addrspace(1) %out, i32 %index, i24 %value) {
  %at = getelementptr i24, ptr addrspace(1) %out, i32 %index
  store i24 %value, ptr addrspace(1) %at
  ret void
}

declare i4096 @llvm.ctlz.i4096(i4096, i1)
declare i24 @llvm.fptosi.sat.i24.f32(float)
declare spir_func half @_Z4sqrtDh(half)
declare spir_func half @_Z5ldexpDhi(half, i32)
declare spir_func i24 @_Z3minDB24_S_(i24, i24)
declare spir_func i24 @_Z3minDU24_S_(i24, i24)
declare spir_func i24 @_Z6mul_hiDB24_S_(i24, i24)
declare spir_func i24 @_Z6mul_hiDU24_S_(i24, i24)
declare spir_func i24 @__spirv_ocl_s_mul_hi(i24, i24)
declare spir_func i24 @__spirv_ocl_u_mul_hi(i24, i24)
declare spir_func i24 @_Z3clzDU24_(i24)
declare spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)
declare spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1), i32)
declare spir_func i32 @__spirv_AtomicCompareExchange(ptr addrspace(1), i32, i32, i32, i32, i32)
