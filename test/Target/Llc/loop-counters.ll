; llc's strength reduction reads `x & 7` in a loop's bound as an i3, and writes that i3 back into the code.
; RUN: %opt -passes=spirv-legalize-loop-counters -S %s | FileCheck %s
; RUN: %opt -passes='spirv-legalize-loop-counters<emitter=translator>' -S %s | FileCheck %s --check-prefix=KEPT
; RUN: %if backend %{ %through-llc %} %else %{ %check %}
; RUN: %if llvm-22 %{ %shows-fault llc %}
; SYMPTOM: [8] host 5, device 85

; KEPT: %i = phi i64 [ 1, %entry ], [ %next, %loop ]

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
; CHECK:         %i = phi i64 [ 1, %entry ], [ [[HIDDEN:%[0-9]+]], %loop ]
; CHECK:         [[HIDDEN]] = freeze i64 %next
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %short = trunc i64 %x to i32
  %low = and i32 %short, 7
  %sum = add nuw nsw i32 %low, 2
  %end = zext i32 %sum to i64
  %unrelated = and i64 %x, 31
  call void @put(ptr addrspace(1) %io, i32 9, i64 %unrelated)
  %last = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr addrspace(1) %last
  %next = add nuw nsw i64 %i, 1
  %finished = icmp eq i64 %next, %end
  br i1 %finished, label %done, label %loop
done:
  ret void
}
