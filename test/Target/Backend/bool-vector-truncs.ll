; The back end cannot select a trunc to a vector of i1.
; RUN: %opt -passes=spirv-legalize-booleans -S %s | FileCheck %s
; RUN: %if llvm-22+ %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: {{cannot select: .* = G_AND|Expected input to have the same dimension as Result Type: UConvert}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK: icmp ne <4 x i8>
define spir_kernel void @run(ptr addrspace(1) %io) {
  %at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %lanes = load <4 x i8>, ptr addrspace(1) %at
  %bits = trunc <4 x i8> %lanes to <4 x i1>
  %kept = zext <4 x i1> %bits to <4 x i32>
  store <4 x i32> %kept, ptr addrspace(1) %at
  ret void
}
