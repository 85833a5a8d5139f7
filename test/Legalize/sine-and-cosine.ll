; REQUIRES: llvm-20+
; RUN: %opt -passes=spirv-legalize-half-math,spirv-legalize-math-functions -S %s | FileCheck %s
; RUN: spirv-legalize %s --run --global 1 --arg 'f32[]=0.5,0' | FileCheck %s --check-prefix=VALUES
; Debian's math library for Mesa cannot link these functions.
; UNSUPPORTED: rusticl
; VALUES: = 0.47942{{[0-9]*}}, 0.87758

target triple = "spirv64-unknown-unknown"

; CHECK: call spir_func float @_Z3sinf(float %x)
; CHECK: call spir_func float @_Z3cosf(float %x)
define spir_kernel void @both(ptr addrspace(1) %io) {
  %x = load float, ptr addrspace(1) %io
  %both = call { float, float } @llvm.sincos.f32(float %x)
  store { float, float } %both, ptr addrspace(1) %io
  ret void
}
