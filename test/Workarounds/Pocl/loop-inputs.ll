; In a function that is rewritten anyway, a load that a loop uses on every turn stays before the loop.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s
; RUN: sed s/i128/i64/g %s | %opt -passes=spirv-legalize -S | not grep volatile
; RUN: spirv-legalize %s --check --global 1 --arg 'u128[2]=random' --arg 'u128[1]=random'

target triple = "spirv64-unknown-unknown"

; CHECK-COUNT-2: = load i64
; CHECK-COUNT-2: = load volatile i64
define spir_kernel void @run(ptr addrspace(1) %state, ptr addrspace(1) %key) {
entry:
  %start = load i128, ptr addrspace(1) %state
  %factor = load i128, ptr addrspace(1) %key
  br label %loop
loop:
  %x = phi i128 [ %start, %entry ], [ %next, %loop ]
  %turn = phi i32 [ 0, %entry ], [ %turn.next, %loop ]
  %next = mul i128 %x, %factor
  %turn.next = add i32 %turn, 1
  %more = icmp ult i32 %turn.next, 3
  br i1 %more, label %loop, label %done
done:
  store i128 %next, ptr addrspace(1) %state
  ret void
}
