; Zink dies of a double that is the constant zero. The zeros of the default's own workarounds are negative.
; RUN: %opt -passes='spirv-legalize-double-zeros<driver=mesa-gpu>' -S %s | FileCheck %s
; RUN: %if zink %{ %shows-fault tool --driver=mesa-gpu %} %else %{ %check --driver=mesa %}
; RUN: sed 's/double %%rounded, 0.0/double %%rounded, 2.0/' %s | llvm-link --suppress-warnings - %root/test/Inputs/slots.ll \
; RUN:   | spirv-legalize - --check %launch
; SYMPTOM: vkCreateComputePipelines failed

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK: [[ZERO:%.*]] = uitofp i32 %{{.*}} to double
; CHECK: fcmp olt double %rounded, [[ZERO]]
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %whole = sitofp i64 %x to double
  %part = fmul double %whole, 0.25
  %rounded = call double @llvm.rint.f64(double %part)
  %is.negative = fcmp olt double %rounded, 0.0
  %answer = zext i1 %is.negative to i64
  call void @put(ptr addrspace(1) %io, i32 8, i64 %answer)
  ret void
}

declare double @llvm.rint.f64(double)
