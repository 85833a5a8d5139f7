; The reciprocal of a divisor that a loop does not change is made before the loop. That must not fault where the
; divisor is zero and the loop never divides.
; RUN: %opt -passes=spirv-legalize-division -S %s | FileCheck %s
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
; CHECK:         @llvm.ctlz.i64(
; CHECK:         udiv i64
; CHECK:       {{^}}loop:
; CHECK-NOT:     {{ctlz|udiv|urem|srem}}
; CHECK:         call {{.*}} @legalize.divide.prepared.i128(
; CHECK-NOT:     {{ctlz|udiv|urem|srem}}
; CHECK:       {{^}}done:
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %start.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %start = load i128, ptr addrspace(1) %start.at, align 8
  %number.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %number = load i128, ptr addrspace(1) %number.at, align 8
  %choice = call i64 @get(ptr addrspace(1) %io, i32 4)
  %skips = trunc i64 %choice to i1
  %odd = or i128 %number, 1
  %wide = select i1 %skips, i128 0, i128 %odd
  %word = trunc i128 %wide to i64
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %state = phi i128 [ %start, %entry ], [ %new, %latch ]
  br i1 %skips, label %latch, label %divide
divide:
  %short = zext i64 %word to i128
  %quotient = udiv i128 %state, %short
  %half = ashr i128 %state, 1
  %remainder = srem i128 %half, %wide
  %lone = urem i128 %half, %short
  %both = xor i128 %quotient, %remainder
  %mixed = add i128 %both, %lone
  br label %latch
latch:
  %step = phi i128 [ 1, %loop ], [ %mixed, %divide ]
  %new = add i128 %state, %step
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  %new.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %new, ptr addrspace(1) %new.to, align 8
  ret void
}
