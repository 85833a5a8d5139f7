; Intel's CPU runtime converts a NaN to 2^31 where saturation must give 0. So the conversion is spelled out.
; RUN: %opt -passes='spirv-legalize<driver=intel-cpu>' -S %s | FileCheck %s
; DEFINE: %{run} = spirv-legalize %s --driver=intel-cpu --run --global 1 --arg 'f32[]=nan,1,-1,5e9' --arg 'u32[4]'
; RUN: %{run} | grep 'arg 1: .* = 0, 1, 0, 4294967295$'
; RUN: %if intel-cpu && backend %{ %{run} --no-workaround=saturated-nans | grep 'arg 1: .* = 2147483648, 1,' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare <4 x i32> @llvm.fptoui.sat.v4i32.v4f32(<4 x float>)

; CHECK-LABEL: @run(
; CHECK-NOT:   fptoui.sat
; CHECK:       fptoui
define spir_kernel void @run(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load <4 x float>, ptr addrspace(1) %in
  %y = call <4 x i32> @llvm.fptoui.sat.v4i32.v4f32(<4 x float> %x)
  store <4 x i32> %y, ptr addrspace(1) %out
  ret void
}
