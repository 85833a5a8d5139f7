; The translator makes an invalid module of a hint on a loop of one block whose branch names the exit first.
; RUN: %opt -passes=spirv-legalize-one-block-loops -S %s | FileCheck %s
; RUN: %check
; RUN: %if llvm-19 %{ %shows-fault tool %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK: br i1 %ends, label %done, label %loop{{$}}
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %grown, %loop ]
  %word = call i64 @get(ptr addrspace(1) %io, i32 %i)
  %grown = add i64 %sum, %word
  %next = add i32 %i, 1
  %ends = icmp eq i32 %next, 7
  br i1 %ends, label %done, label %loop, !llvm.loop !0
done:
  call void @put(ptr addrspace(1) %io, i32 8, i64 %grown)
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
