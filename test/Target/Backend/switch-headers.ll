; The back end makes an invalid module of a hint on a loop whose header ends in a switch.
; REQUIRES: llvm-23
; RUN: %opt -passes=spirv-legalize-switch-headers -S %s | FileCheck %s
; RUN: %shows-fault tool
; SYMPTOM: LoopMerge must appear in a block

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK: br label %header{{$}}
define spir_kernel void @run(ptr addrspace(1) %all) {
entry:
  %first = call i64 @get(ptr addrspace(1) %all, i32 0)
  br label %header
header:
  %x = phi i64 [ %first, %entry ], [ %next, %latch ]
  %low = and i64 %x, 3
  switch i64 %low, label %done [i64 1, label %latch
                                i64 3, label %latch]
latch:
  %next = lshr i64 %x, 1
  br label %header, !llvm.loop !0
done:
  call void @put(ptr addrspace(1) %all, i32 1, i64 %x)
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
