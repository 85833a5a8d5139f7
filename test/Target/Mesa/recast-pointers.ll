; Mesa dies of a pointer that has changed its address space by way of a number.
; RUN: %opt -passes=spirv-legalize-recast-pointers -S %s | FileCheck %s
; RUN: %if mesa %{ %shows-fault tool %} %else %{ %check %}
; RUN: %check --limb-bits=32
; SYMPTOM: the device run crashed

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK: [[NUMBER:%.*]] = ptrtoint ptr
; CHECK: [[HIDDEN:%.*]] = xor i64 [[NUMBER]],
; CHECK: inttoptr i64 [[HIDDEN]] to ptr addrspace(1)
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %odd = trunc i64 %x to i1
  %marker = select i1 %odd, ptr inttoptr (i64 8 to ptr), ptr null
  %number = ptrtoint ptr %marker to i64
  %global = inttoptr i64 %number to ptr addrspace(1)
  %slot = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store ptr addrspace(1) %global, ptr addrspace(1) %slot
  ret void
}
