; A switch gets a legal selector, and keeps its edges.
; RUN: %opt -passes=spirv-legalize-switches -S %s | FileCheck %s
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK-LABEL: @short(
; CHECK:         [[BYTE:%.*]] = zext i3 %x to i8
; CHECK-NEXT:    switch i8 [[BYTE]], label %other [
; CHECK-NEXT:      i8 1, label %one
; CHECK-NEXT:      i8 6, label %two
define i64 @short(i3 %x) {
  switch i3 %x, label %other [ i3 1, label %one
                               i3 -2, label %two ]
one:
  ret i64 10
two:
  ret i64 20
other:
  ret i64 30
}

; CHECK-LABEL: @bool(
; CHECK:         switch i8 %{{.*}}, label %no [
; CHECK-NEXT:      i8 1, label %yes
define i64 @bool(i1 %x) {
  switch i1 %x, label %no [ i1 true, label %yes ]
yes:
  ret i64 40
no:
  ret i64 50
}

; The cases agree in one limb or the other.
; CHECK-LABEL: @wide(
; CHECK:         icmp eq i128 %x, 18446744073709551617
; CHECK:         switch i64 %{{.*}}, label %done [
; CHECK-NEXT:      i64 1, label %one
; CHECK-NEXT:      i64 2, label %two
; CHECK-NEXT:      i64 3, label %done
; CHECK-NEXT:      i64 4, label %one
define i64 @wide(i128 %x) {
entry:
  switch i128 %x, label %done [ i128 1, label %one
                                i128 18446744073709551617, label %two
                                i128 18446744073709551616, label %done
                                i128 -18446744073709551614, label %one ]
one:
  br label %done
two:
  br label %done
done:
  %result = phi i64 [ 60, %entry ], [ 60, %entry ], [ 70, %one ], [ 80, %two ]
  ret i64 %result
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %three = trunc i64 %id to i3
  %short = call i64 @short(i3 %three)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %short)
  %one = trunc i64 %id to i1
  %bool = call i64 @bool(i1 %one)
  call void @put(ptr addrspace(1) %io, i32 9, i64 %bool)
  %row = lshr i64 %id, 3
  %row.short = trunc i64 %row to i3
  %high = sext i3 %row.short to i128
  %shifted = shl i128 %high, 64
  %low = zext i3 %three to i128
  %number = or i128 %shifted, %low
  %wide = call i64 @wide(i128 %number)
  call void @put(ptr addrspace(1) %io, i32 10, i64 %wide)
  ret void
}
