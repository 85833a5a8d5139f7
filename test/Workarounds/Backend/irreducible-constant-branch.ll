; llc folds the branch after it has sorted the blocks, which leaves %left before the block that dominates it.
; DEFINE: %{launch} = --global 1 --arg 'u32[]=5'
; RUN: spirv-legalize %s --check %{launch}
; RUN: %if backend %{ %llc-alone %{launch} %}

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
entry:
  %x = load i24, ptr addrspace(1) %p
  %never = icmp ult i24 %x, %x
  br i1 %never, label %left, label %right
left:
  %a = phi i24 [ %x, %entry ], [ %b.next, %right ]
  %a.next = sub i24 %a, 1
  %a.done = icmp eq i24 %a, 0
  br i1 %a.done, label %exit, label %right
right:
  %b = phi i24 [ %x, %entry ], [ %a.next, %left ]
  %b.next = sub i24 %b, 1
  %b.done = icmp eq i24 %b, 0
  br i1 %b.done, label %exit, label %left
exit:
  %side = phi i32 [ 1, %left ], [ 2, %right ]
  store i32 %side, ptr addrspace(1) %p
  ret void
}
