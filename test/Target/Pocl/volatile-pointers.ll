; pocl shrinks a variable to the pointer that a volatile load reads from its start.
; RUN: %opt -passes=spirv-legalize-volatile-pointers -S %s | FileCheck %s
; RUN: %if pocl && translator %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: [8] host 10587350473720932948, device

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK: load volatile i64, ptr %slice
define spir_kernel void @run(ptr addrspace(1) %io) {
  %slice = alloca [16 x i8], align 8
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store ptr addrspace(1) %to, ptr %slice
  %length.at = getelementptr i8, ptr %slice, i64 8
  store i64 %x, ptr %length.at
  %begin = load volatile ptr addrspace(1), ptr %slice
  %length = load volatile i64, ptr %length.at
  store i64 %length, ptr addrspace(1) %begin
  ret void
}
