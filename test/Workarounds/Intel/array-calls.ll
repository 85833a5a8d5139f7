; Intel's GPU compiler aborts on a call that passes an array. An exported function keeps its signature.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s
; RUN: %if intel-gpu %{ %shows-fault tool %} %else %{ %check %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK-DAG: define internal {{.*}}{ i64, i64 } @square.body({ i64, i64 }
; CHECK-DAG: define [2 x i64] @square([2 x i64]
define i128 @square(i128 %x) noinline {
  %y = mul i128 %x, %x
  ret i128 %y
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %wide = sext i64 %x to i128
  %y = call i128 @square(i128 %wide)
  %high = lshr i128 %y, 50
  %word = trunc i128 %high to i64
  call void @put(ptr addrspace(1) %io, i32 8, i64 %word)
  ret void
}
