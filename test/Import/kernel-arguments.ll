; A kernel's generic or private pointer can only be a buffer.
; RUN: %opt -passes=spirv-legalize-kernel-arguments -S %s | FileCheck %s
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[]=41' --arg 'i32[1]' | grep 'arg 1: .* = 42$'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: @run(ptr addrspace(1) %in, ptr addrspace(1) %out)
define spir_kernel void @run(ptr addrspace(4) %in, ptr %out) {
  %x = load i32, ptr addrspace(4) %in
  %next = add i32 %x, 1
  store i32 %next, ptr %out
  ret void
}
