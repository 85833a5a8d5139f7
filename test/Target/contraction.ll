; Only a kernel whose flags allow it may fuse. 4097 * 4097 rounds to 16785408, so a fused result is 1.
; RUN: spirv-legalize %s --emit=spirv-asm | FileCheck %s
; RUN: %if backend %{ spirv-legalize %s --emit=spirv-asm | grep -c ContractionOff | grep -x 1 %}
; RUN: spirv-legalize %s --run --kernel strict --global 1 --arg 'f32[1]' --arg f32=4097 --arg f32=-16785408 | grep '= 0$'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: OpEntryPoint Kernel [[STRICT:%[^ ]+]] "strict"
; CHECK: OpExecutionMode [[STRICT]] ContractionOff
define spir_kernel void @strict(ptr addrspace(1) %out, float %a, float %b) {
  %square = fmul float %a, %a
  %sum = fadd float %square, %b
  store float %sum, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @relaxed(ptr addrspace(1) %out, float %a, float %b) {
  %square = fmul contract float %a, %a
  %sum = fadd contract float %square, %b
  store float %sum, ptr addrspace(1) %out
  ret void
}
