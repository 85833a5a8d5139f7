; The translator makes an invalid module of a hint on a loop that another loop follows.
; UNSUPPORTED: llvm-22+
; RUN: %opt -passes=spirv-legalize-loop-hints -S %s | FileCheck %s
; RUN: %check
; RUN: %if llvm-19 %{ %shows-fault tool %}
; SYMPTOM: Merge Block and Continue Target must be different ids

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK: br i1 %ends, label %done, label %second{{$}}
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %i.next, %first ]
  call void @put(ptr addrspace(1) %io, i32 %i, i64 3)
  %i.next = add i32 %i, 1
  %full = icmp eq i32 %i.next, 4
  br i1 %full, label %between, label %first, !llvm.loop !2
between:
  %seed = call i64 @get(ptr addrspace(1) %io, i32 9)
  %skips = icmp slt i64 %seed, 0
  br i1 %skips, label %skipped, label %second
skipped:
  ret void
second:
  %j = phi i32 [ 0, %between ], [ %j.next, %second ]
  %sum = phi i64 [ 0, %between ], [ %grown, %second ]
  %word = call i64 @get(ptr addrspace(1) %io, i32 %j)
  %grown = add i64 %sum, %word
  %j.next = add i32 %j, 1
  %ends = icmp eq i32 %j.next, 7
  br i1 %ends, label %done, label %second, !llvm.loop !0
done:
  call void @put(ptr addrspace(1) %io, i32 8, i64 %grown)
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !1}
