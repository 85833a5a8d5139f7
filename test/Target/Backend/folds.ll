; llc folds a branch on a constant after it has ordered the blocks, which in an irreducible loop spoils the order.
; RUN: %opt -passes=spirv-legalize-folds -S %s | FileCheck %s
; RUN: %if backend %{ %through-llc %} %else %{ %check %}
; RUN: %if llvm-22+ %{ %shows-fault llc --driver=pocl %}
; SYMPTOM: has not been defined
; SYMPTOM: OpISub

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK-LABEL: @reducible(
; CHECK-NEXT:    br i1 true,
define i64 @reducible() {
  br i1 true, label %one, label %two
one:
  ret i64 1
two:
  ret i64 2
}

; CHECK-LABEL: @run(
; CHECK:         %count = and
; CHECK-NEXT:    br label %right
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %count = and i64 %x, 15
  br i1 false, label %left, label %right
left:
  %a = phi i64 [ %count, %entry ], [ %b.next, %right ]
  %a.next = sub i64 %a, 1
  %a.done = icmp eq i64 %a, 0
  br i1 %a.done, label %done, label %right
right:
  %b = phi i64 [ %count, %entry ], [ %a.next, %left ]
  %b.next = sub i64 %b, 1
  %b.done = icmp eq i64 %b, 0
  br i1 %b.done, label %done, label %left
done:
  %side = phi i64 [ 1, %left ], [ 2, %right ]
  call void @put(ptr addrspace(1) %io, i32 8, i64 %side)
  ret void
}
