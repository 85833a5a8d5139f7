; A constrained operation is the plain one, and a conversion keeps its rounding mode.
; RUN: %opt -passes=spirv-legalize-constrained-floats -S %s | FileCheck %s --implicit-check-not='call {{.*}}constrained'
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[]=16777217' | grep '= 33554436$'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare float @llvm.experimental.constrained.sitofp.f32.i32(i32, metadata, metadata)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare i32 @llvm.experimental.constrained.fptosi.i32.f32(float, metadata)

; CHECK: fadd float
; CHECK: fptosi float
define spir_kernel void @run(ptr addrspace(1) %io) strictfp {
  %x = load i32, ptr addrspace(1) %io
  %up = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %x, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  %twice = call float @llvm.experimental.constrained.fadd.f32(float %up, float %up, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %y = call i32 @llvm.experimental.constrained.fptosi.i32.f32(float %twice, metadata !"fpexcept.strict") strictfp
  store i32 %y, ptr addrspace(1) %io
  ret void
}
