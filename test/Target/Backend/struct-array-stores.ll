; The back end takes the operands of an insertvalue for the members of the array, and so deduces a function type.
; RUN: spirv-legalize %s --check --global 1 --arg 'u32[]=1,2,3,4' -o %t.spv && %keeps-stores %t.spv
; RUN: %if llvm-22 %{ %shows-fault tool --global 1 --arg 'u32[]=1,2,3,4' %}
; SYMPTOM: SPIR-V does not support variadic functions
; RUN: %if !llvm-23+ %{ %opt -passes=spirv-legalize-types -S %s | FileCheck %s %}

target triple = "spirv64-unknown-unknown"

; CHECK-COUNT-4: store i32
define spir_kernel void @run(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  %v = insertvalue [2 x { i32, i32 }] zeroinitializer, i32 %x, 1, 1
  store [2 x { i32, i32 }] %v, ptr addrspace(1) %p
  ret void
}
