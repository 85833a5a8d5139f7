; Const would let a driver reuse the first call's result after the store.
; RUN: spirv-legalize %s --emit=spirv-asm | FileCheck %s --implicit-check-not='OpFunction {{.*}}Const'
; RUN: %if llvm-22+ %{ spirv-legalize %s --emit=spirv-asm --no-workaround=const-control | grep 'OpFunction .*Const' %}
; RUN: spirv-legalize %s --check --global 1 --arg 'i64[]=5'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: OpFunction %ulong
define internal i64 @peek(ptr addrspace(1) %p) noinline nounwind willreturn memory(read) {
  %x = load i64, ptr addrspace(1) %p
  ret i64 %x
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %before = call i64 @peek(ptr addrspace(1) %io)
  store i64 100, ptr addrspace(1) %io
  %after = call i64 @peek(ptr addrspace(1) %io)
  %sum = add i64 %before, %after
  store i64 %sum, ptr addrspace(1) %io
  ret void
}
