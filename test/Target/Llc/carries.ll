; llc turns a test for a carry into OpIAddCarry, which pocl cannot link. The same test in other words escapes it.
; RUN: %opt -passes=spirv-legalize-carries -S %s | FileCheck %s
; RUN: %opt -passes='spirv-legalize-carries<emitter=translator>' -S %s | FileCheck %s --check-prefix=KEPT
; RUN: %opt -passes='spirv-legalize-carries<driver=mesa-gpu>' -S %s | FileCheck %s --check-prefix=KEPT
; RUN: %if backend %{ %through-llc %} %else %{ %check %}
; RUN: %if llvm-22+ && pocl %{ %shows-fault llc %}
; SYMPTOM: Cannot find symbol _Z17__spirv_IAddCarry

; KEPT: %carry = icmp ult i64 %sum, %a

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %a = call i64 @get(ptr addrspace(1) %io, i32 0)
  %b = call i64 @get(ptr addrspace(1) %io, i32 1)
  %c = call i64 @get(ptr addrspace(1) %io, i32 2)

  ; CHECK:      [[FITS:%.*]] = icmp uge i64 %sum, %a
  ; CHECK-NEXT: xor i1 [[FITS]], true
  %sum = add i64 %a, %b
  %carry = icmp ult i64 %sum, %a
  call void @put(ptr addrspace(1) %io, i32 8, i64 %sum)
  %carry.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store i1 %carry, ptr addrspace(1) %carry.to, align 8

  ; CHECK: %wrapped = icmp ule i64 %next, 0
  %next = add i64 %a, 1
  %wrapped = icmp eq i64 %next, 0
  call void @put(ptr addrspace(1) %io, i32 10, i64 %next)
  %wrapped.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store i1 %wrapped, ptr addrspace(1) %wrapped.to, align 8

  ; CHECK: %last = icmp uge i64 %b, -1
  %after = add i64 %b, 1
  %last = icmp eq i64 %b, -1
  call void @put(ptr addrspace(1) %io, i32 12, i64 %after)
  %last.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 13)
  store i1 %last, ptr addrspace(1) %last.to, align 8

  ; CHECK: %some = icmp ugt i64 %c, 0
  %before = add i64 %c, -1
  %some = icmp ne i64 %c, 0
  call void @put(ptr addrspace(1) %io, i32 14, i64 %before)
  %some.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 15)
  store i1 %some, ptr addrspace(1) %some.to, align 8

  ; CHECK: %unrelated = icmp ult i64 %sum, %c
  %unrelated = icmp ult i64 %sum, %c
  %unrelated.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  store i1 %unrelated, ptr addrspace(1) %unrelated.to, align 8
  ret void
}
