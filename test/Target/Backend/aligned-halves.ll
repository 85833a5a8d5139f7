; The back end writes `vloada_half3` as `vload_half3`, which steps by three halves. So the lanes are loaded one by one.
; RUN: %opt -passes=spirv-legalize-plain-builtins -S %s | FileCheck %s
; RUN: spirv-legalize %s --run --global 2 --arg 'f16[]=0,1,2,3,4,5,6,7' --arg 'f32[2]' | grep 'f32.2. = 0, 4$'
; RUN: %if llvm-22 %{ spirv-legalize %s --driver=mesa-gpu --no-workaround=aligned-halves --emit=spirv-asm | grep ' vload_halfn ' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func <3 x float> @_Z12vloada_half3mPU3AS1KDh(i64, ptr addrspace(1))

; CHECK-LABEL: @run(
; CHECK-NOT:   vloada_half3
; CHECK:       ret void
define spir_kernel void @run(ptr addrspace(1) %halves, ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %triple = call spir_func <3 x float> @_Z12vloada_half3mPU3AS1KDh(i64 %id, ptr addrspace(1) %halves)
  %first = extractelement <3 x float> %triple, i32 0
  %to = getelementptr float, ptr addrspace(1) %out, i64 %id
  store float %first, ptr addrspace(1) %to
  ret void
}
