; llvmpipe dies of fma and fmod on doubles. If it is named, both are computed with integers.
; RUN: %opt -passes='spirv-legalize-float-emulation<driver=mesa>' -S %s | FileCheck %s
; RUN: %if mesa %{ %shows-fault tool --driver=mesa %} %else %{ %check --driver=mesa %}
; SYMPTOM: the device run crashed (Segmentation fault)

; That is too slow for the default, and needless on Mesa's GPUs.
; RUN: for driver in any mesa-gpu; do %opt "-passes=spirv-legalize<driver=$driver>" -S %s | grep 'call double @llvm.fma' || exit; done

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func double @_Z4fmoddd(double, double)

; CHECK: call {{.*}} @legalize.fma.double(
; CHECK: call {{.*}} @legalize.fmod.double(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %word = call i64 @get(ptr addrspace(1) %io, i32 0)
  %x = sitofp i64 %word to double
  %sum = call double @llvm.fma.f64(double %x, double 0.1, double 3.0)
  %rest = call spir_func double @_Z4fmoddd(double %sum, double 3.5)
  %bits = bitcast double %rest to i64
  call void @put(ptr addrspace(1) %io, i32 8, i64 %bits)
  ret void
}
