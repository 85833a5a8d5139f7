; The loop for a narrow atomic splits the entry block, and the translator takes variables only in the first block.
; RUN: %opt -passes=spirv-legalize-atomics,spirv-legalize-late-allocas -S %s | FileCheck %s
; RUN: spirv-legalize %s --check --global 1 --arg 'u8[]=1,2,3,4'
; RUN: %if translator %{ %shows-fault tool --global 1 --arg 'u8[]=1,2,3,4' %}
; SYMPTOM: All OpVariable instructions in a function must be the first

target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @run(
; CHECK-NEXT:    %copy = alloca i8
define spir_kernel void @run(ptr addrspace(1) %p) {
  %old = atomicrmw or ptr addrspace(1) %p, i8 8 seq_cst
  %copy = alloca i8
  store volatile i8 %old, ptr %copy
  %back = load volatile i8, ptr %copy
  %last = getelementptr i8, ptr addrspace(1) %p, i32 3
  store i8 %back, ptr addrspace(1) %last
  ret void
}
