; pocl's `shuffle` reads wrong lanes, so each lane is extracted on its own.
; RUN: %opt -passes=spirv-legalize-plain-builtins -S %s | FileCheck %s
; DEFINE: %{run} = spirv-legalize %s --run --global 1 --arg 'u32[]=10,11,12,13' --arg 'u32[]=3,6,1,4'
; RUN: %{run} | grep 'arg 0: .* = 13, 12, 11, 10$'
; RUN: %if pocl %{ %{run} --no-workaround=lane-shuffles | grep 'arg 0: .* = XX' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func <4 x i32> @_Z7shuffleDv4_jS_(<4 x i32>, <4 x i32>)

; CHECK-LABEL: @run(
; CHECK-NOT:   call
; CHECK:       extractelement <4 x i32> %lanes
define spir_kernel void @run(ptr addrspace(1) %io, ptr addrspace(1) %order) {
  %lanes = load <4 x i32>, ptr addrspace(1) %io
  %mask = load <4 x i32>, ptr addrspace(1) %order
  %mixed = call spir_func <4 x i32> @_Z7shuffleDv4_jS_(<4 x i32> %lanes, <4 x i32> %mask)
  store <4 x i32> %mixed, ptr addrspace(1) %io
  ret void
}
