; Beside a large angle, pocl's sine of a tiny one is wrong.
; RUN: %opt -passes=spirv-legalize-vector-sines -S %s | FileCheck %s
; DEFINE: %{tiny} = --run --global 1 --arg 'f32[]=1e-30,1e30,0,0' --arg 'f32[]=1e-30,1e30,0,0'
; RUN: spirv-legalize %s %{tiny} | grep -c '= 1e-30, ' | grep -x 2
; RUN: %if pocl %{ spirv-legalize %s %{tiny} --no-workaround=vector-sines > %t && not grep '= 1e-30, ' %t %}
; Debian's math library for Mesa cannot link these functions.
; UNSUPPORTED: rusticl

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare <4 x float> @llvm.sin.v4f32(<4 x float>)
declare spir_func <4 x float> @_Z3tanDv4_f(<4 x float>)

; CHECK-LABEL: @run(
; CHECK-COUNT-4: call float @llvm.sin.f32(
; CHECK-COUNT-4: call spir_func float @_Z3tanf(
define spir_kernel void @run(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %x = load <4 x float>, ptr addrspace(1) %p
  %sine = call <4 x float> @llvm.sin.v4f32(<4 x float> %x)
  store <4 x float> %sine, ptr addrspace(1) %p
  %y = load <4 x float>, ptr addrspace(1) %q
  %tangent = call spir_func <4 x float> @_Z3tanDv4_f(<4 x float> %y)
  store <4 x float> %tangent, ptr addrspace(1) %q
  ret void
}
