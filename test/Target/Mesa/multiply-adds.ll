; `fmuladd` becomes `mad`, because llvmpipe cannot build `fma`.
; RUN: %opt -passes=spirv-legalize-multiply-adds -S %s | FileCheck %s
; DEFINE: %{launch} = --global 1 --arg 'f32[]=3' --arg 'f64[]=5,0.5'
; RUN: %if mesa && backend %{ %shows-fault tool %{launch} %}
; SYMPTOM: nir_shader not fully linked
; RUN: spirv-legalize %s --run %{launch} | FileCheck %s --check-prefix=VALUES
; VALUES: f32[1] = 12
; VALUES: f64[2] = 30, 0.75

target triple = "spirv64-unknown-unknown"

declare float @llvm.fmuladd.f32(float, float, float)
declare <2 x double> @llvm.fmuladd.v2f64(<2 x double>, <2 x double>, <2 x double>)

; CHECK: call nnan spir_func float @_Z3madfff(
; CHECK: call spir_func <2 x double> @_Z3madDv2_dS_S_(
define spir_kernel void @run(ptr addrspace(1) %floats, ptr addrspace(1) %doubles) {
  %x = load float, ptr addrspace(1) %floats
  %a = call nnan float @llvm.fmuladd.f32(float %x, float %x, float %x)
  store float %a, ptr addrspace(1) %floats
  %y = load <2 x double>, ptr addrspace(1) %doubles
  %b = call <2 x double> @llvm.fmuladd.v2f64(<2 x double> %y, <2 x double> %y, <2 x double> %y)
  store <2 x double> %b, ptr addrspace(1) %doubles
  ret void
}
