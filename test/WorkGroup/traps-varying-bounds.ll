; Where a check guards the count of a loop with a barrier, the group stays in the loop while any item has work there.
; RUN: %opt -passes=spirv-legalize-traps -S %s 2>&1 | FileCheck %s --implicit-check-not=warning:
; RUN: %check-failing --timeout 30

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i64 @_Z12get_group_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

; CHECK-LABEL: @run(
; CHECK:         store i32 [[ROUND:%.*]], ptr addrspace(3) [[WORD:%.*]], align
; CHECK:         @_Z7barrierj(i32 1)
; CHECK-NEXT:    [[SEEN:%.*]] = load i32, ptr addrspace(3) [[WORD]]
; CHECK-NEXT:    [[ANY:%.*]] = icmp eq i32 [[SEEN]], [[ROUND]]
; CHECK-NEXT:    br i1 [[ANY]]
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  ; All of the first group have a step of zero, and so have some items of the others.
  %group = call spir_func i64 @_Z12get_group_idj(i32 0)
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %odd = and i64 %x, 1
  %step = mul i64 %odd, %group
  %zero = icmp eq i64 %step, 0
  br i1 %zero, label %failure, label %loop
failure:
  call void @llvm.trap()
  unreachable
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call spir_func void @_Z7barrierj(i32 1)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %i)
  %next = add i64 %i, %step
  %more = icmp ult i64 %next, 7
  br i1 %more, label %loop, label %done
done:
  ret void
}
