; pocl has no conversion from a vector of integers to a vector of half.
; RUN: spirv-legalize %s --check --global 1 --arg 'i16[]=-2049,7'
; RUN: %if pocl %{ %shows-fault tool --global 1 --arg 'i16[]=-2049,7' %}
; SYMPTOM: Cannot find symbol _Z13convert_half2
; RUN: %opt -passes=spirv-legalize-half-vectors -S %s | FileCheck %s

target triple = "spirv64-unknown-unknown"

; CHECK-COUNT-2: sitofp i16
define spir_kernel void @run(ptr addrspace(1) %p) {
  %x = load <2 x i16>, ptr addrspace(1) %p
  %h = sitofp <2 x i16> %x to <2 x half>
  store <2 x half> %h, ptr addrspace(1) %p
  ret void
}
