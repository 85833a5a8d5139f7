; llc's strength reduction rewrites the mask as a trunc to i3, which the back end reads as i8: 251 turns in place of 3.
; DEFINE: %{launch} = --global 1 --arg 'u64[]=250'
; RUN: spirv-legalize %s --check %{launch}
; RUN: %if backend %{ %llc-alone %{launch} %}

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
entry:
  %x = load i64, ptr addrspace(1) %p
  %short = trunc i64 %x to i32
  %low = and i32 %short, 7
  %sum = add nuw nsw i32 %low, 2
  %end = zext i32 %sum to i64
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  store volatile i64 %i, ptr addrspace(1) %p
  %next = add nuw nsw i64 %i, 1
  %done = icmp eq i64 %next, %end
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
