; The back end guesses the type of a global pointer from its uses, and its initializer keeps another.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s
; RUN: spirv-legalize %s --check --global 1 --arg 'i64[]=5,0'
; RUN: %if llvm-22+ %{ %shows-fault tool --global 1 --arg 'i64[]=5,0' %}
; It needs a variable in global memory.
; UNSUPPORTED: mesa

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: @last = {{.*}} global {{.*}}i64
@last = internal addrspace(1) global ptr addrspace(1) null

define internal void @keep(ptr addrspace(1) %word) noinline {
  store ptr addrspace(1) %word, ptr addrspace(1) @last
  store i32 9, ptr addrspace(1) %word
  ret void
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  call void @keep(ptr addrspace(1) %io)
  %kept = load ptr addrspace(1), ptr addrspace(1) @last
  %second = getelementptr i64, ptr addrspace(1) %kept, i64 1
  store i64 7, ptr addrspace(1) %second
  ret void
}
