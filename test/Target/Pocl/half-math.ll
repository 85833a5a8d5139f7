; pocl has no library for math on half.
; RUN: %opt -passes=spirv-legalize-half-math -S %s | FileCheck %s
; RUN: %if pocl %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: Cannot find symbol _Z5floorDh

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK: call float @llvm.floor.f32(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %short = load i8, ptr addrspace(1) %at
  %whole = sitofp i8 %short to half
  %part = fmul half %whole, 0.25
  %floor = call half @llvm.floor.f16(half %part)
  store half %floor, ptr addrspace(1) %at
  ret void
}
