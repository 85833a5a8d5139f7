; The clean-up drops what the other steps left unused, and never makes an illegal width again.
; RUN: %opt -passes=spirv-legalize-clean-up -S %s | FileCheck %s --implicit-check-not='@llvm.ctpop'
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare i128 @llvm.ctpop.i128(i128)

; InstCombine would make this a switch on i2.
; CHECK-LABEL: @masked(
; CHECK:         switch i64 %low,
define i64 @masked(i64 %x) {
  %low = and i64 %x, 3
  switch i64 %low, label %other [ i64 1, label %one ]
one:
  ret i64 5
other:
  ret i64 %x
}

; CHECK-LABEL: @run(
; CHECK:       loop:
; CHECK-NEXT:    %i = phi i32
; CHECK-NEXT:    %square = mul i64 %x, %x
; CHECK-NEXT:    %result = call i64 @masked(i64 %square)
; CHECK-NEXT:    call void @put(
; CHECK-NEXT:    %next = add i32
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  br label %loop
loop:
  %i = phi i32 [ 8, %entry ], [ %next, %loop ]
  ; As an unused limb does, this feeds only itself.
  %unused = phi i64 [ 0, %entry ], [ %unused.next, %loop ]
  %square = mul i64 %x, %x
  %again = mul i64 %x, %x
  %same = or i64 %square, %again
  %result = call i64 @masked(i64 %same)
  call void @put(ptr addrspace(1) %io, i32 %i, i64 %result)
  %unused.next = add i64 %unused, %x
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 10
  br i1 %more, label %loop, label %done
done:
  ret void
}
