; pocl's `vstorea_half3` writes a zero after its three halves. So the lanes are stored one by one.
; RUN: %opt -passes='spirv-legalize-plain-builtins<emitter=translator>' -S %s | FileCheck %s
; DEFINE: %{run} = spirv-legalize %s --run --global 1 --arg 'f16[]=9,9,9,9'
; RUN: %{run} | grep '= 1, 2, 3, 9$'
; RUN: %if pocl && translator %{ %{run} --no-workaround=half-triples | grep '= 1, 2, 3, 0$' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func void @_Z13vstorea_half3Dv3_fmPU3AS1Dh(<3 x float>, i64, ptr addrspace(1))

; CHECK-LABEL: @run(
; CHECK-NOT:   vstorea_half3
; CHECK:       ret void
define spir_kernel void @run(ptr addrspace(1) %halves) {
  call spir_func void @_Z13vstorea_half3Dv3_fmPU3AS1Dh(<3 x float> <float 1.0, float 2.0, float 3.0>, i64 0, ptr addrspace(1) %halves)
  ret void
}
