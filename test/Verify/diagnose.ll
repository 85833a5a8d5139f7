; The first step names all that cannot be lowered, and passes over what later steps lower or nothing reaches.
; RUN: not %opt -passes=spirv-legalize-limits,spirv-legalize-refusals -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='in function'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

define i128 @lowered_later(i128 %x) {
  %square = mul i128 %x, %x
  ret i128 %square
}

define internal fp128 @never_called(fp128 %x) {
  ret fp128 %x
}

; CHECK: in function 'first': an atomic operation on i128
define void @first(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i128 1 monotonic
  ret void
}

; CHECK: in function 'second': a variable-size alloca
define void @second(i32 %count) {
  %array = alloca i8, i32 %count
  ret void
}
