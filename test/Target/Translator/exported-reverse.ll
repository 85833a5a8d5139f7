; The translator exports its own function for bitreverse, so two such modules would not link.
; RUN: %opt -passes='spirv-legalize<emitter=translator>' -S %s | FileCheck %s --implicit-check-not='call {{.*}}bitreverse'
; RUN: spirv-legalize %s --check --global 1 --arg 'u32[1]=random'
; RUN: %if llvm-19 %{ %shows-fault tool --global 1 --arg 'u32[1]=random' %}
; SYMPTOM: the emitter exports 'llvm_bitreverse_i32'

target triple = "spirv64-unknown-unknown"

declare i32 @llvm.bitreverse.i32(i32)

; CHECK: lshr i32
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = load i32, ptr addrspace(1) %io
  %reversed = call i32 @llvm.bitreverse.i32(i32 %x)
  store i32 %reversed, ptr addrspace(1) %io
  ret void
}
