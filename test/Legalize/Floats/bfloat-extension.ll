; SPV_KHR_bfloat16 has the type and no arithmetic on it, so a module that keeps the type still computes in float.
; REQUIRES: llvm-22+
; RUN: spirv-legalize %s --spirv-ext=+SPV_KHR_bfloat16 --emit=llvm -o %t.ll && FileCheck %s --implicit-check-not='{{f(add|mul|cmp [a-z]+) (<2 x )?bfloat}}' < %t.ll
; RUN: spirv-legalize %s --spirv-ext=+SPV_KHR_bfloat16 --emit=spirv-asm | grep BFloat16TypeKHR
; No driver here has the type, so the result is legalized again without it.
; RUN: spirv-legalize %t.ll -o %t.spv && spirv-legalize %s --check --exact --against %t.spv --global 1 --arg 'u16[]=0x3fc1,0x4049'

target triple = "spirv64-unknown-unknown"

; CHECK: load <2 x bfloat>
; CHECK: fmul float
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = load <2 x bfloat>, ptr addrspace(1) %io
  %square = fmul <2 x bfloat> %x, %x
  %is.larger = fcmp ogt <2 x bfloat> %square, <bfloat 3.0, bfloat 3.0>
  %sum = fadd <2 x bfloat> %square, %x
  %chosen = select <2 x i1> %is.larger, <2 x bfloat> %sum, <2 x bfloat> %square
  store <2 x bfloat> %chosen, ptr addrspace(1) %io
  ret void
}
