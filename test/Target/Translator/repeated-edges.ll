; The translator repeats a phi entry for each edge from one block, which is invalid.
; RUN: %opt -passes=spirv-legalize-repeated-edges -S %s | FileCheck %s
; RUN: %opt -passes='spirv-legalize-repeated-edges<emitter=backend>' -S %s | FileCheck %s --check-prefix=BACKEND
; RUN: %check
; RUN: %if translator %{ %shows-fault tool %}
; SYMPTOM: OpPhi's number of incoming blocks

; BACKEND: phi i64 [ %x, %entry ], [ %x, %entry ],

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK-LABEL: @run(
; CHECK:         i64 0, label %[[SWITCHED:[0-9]+]]
; CHECK-NEXT:    i64 2, label %[[SWITCHED]]
; CHECK:         br i1 %odd, label %[[BRANCHED:[0-9]+]], label %[[BRANCHED]]
; CHECK:         %result = phi i64 [ %x, %[[SWITCHED]] ], [ 7, %[[BRANCHED]] ]{{$}}
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %low = and i64 %x, 3
  switch i64 %low, label %other [ i64 0, label %done
                                  i64 2, label %done ]
other:
  %odd = icmp eq i64 %low, 1
  br i1 %odd, label %done, label %done
done:
  %result = phi i64 [ %x, %entry ], [ %x, %entry ], [ 7, %other ], [ 7, %other ]
  call void @put(ptr addrspace(1) %io, i32 8, i64 %result)
  ret void
}
