; A scalar stands for each lane, and keeps its sign.
; RUN: %if llvm-20 || llvm-21 %{ %opt -passes=spirv-legalize-scalar-operands -S %s | FileCheck %s %}
; RUN: spirv-legalize %s --run --global 1 --arg 'f32[]=0.5,7' --arg 'i32[]=-5,9' > %t
; RUN: grep '= 1, 2$' %t && grep '= 3, 9$' %t
; RUN: %if llvm-20 || llvm-21 %{ %exits 3 spirv-legalize %s --emitter=backend --no-workaround=scalar-operands -o %t.spv 2>&1 | grep 'OpExtInst\|back end stopped' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func <2 x float> @_Z5clampDv2_fff(<2 x float>, float, float)
declare spir_func <2 x i32> @_Z3maxDv2_ii(<2 x i32>, i32)

; CHECK: call spir_func <2 x float> @_Z5clampDv2_fS_S_(
; CHECK: call spir_func <2 x i32> @_Z3maxDv2_iS_(
define spir_kernel void @run(ptr addrspace(1) %floats, ptr addrspace(1) %integers) {
  %x = load <2 x float>, ptr addrspace(1) %floats
  %clamped = call spir_func <2 x float> @_Z5clampDv2_fff(<2 x float> %x, float 1.0, float 2.0)
  store <2 x float> %clamped, ptr addrspace(1) %floats
  %n = load <2 x i32>, ptr addrspace(1) %integers
  %greater = call spir_func <2 x i32> @_Z3maxDv2_ii(<2 x i32> %n, i32 3)
  store <2 x i32> %greater, ptr addrspace(1) %integers
  ret void
}
