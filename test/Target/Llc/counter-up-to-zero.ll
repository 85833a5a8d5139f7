; llc makes a counter that runs up to zero, and tests it with OpIAddCarry, which pocl cannot link.
; DEFINE: %{launch} = --global 1 --arg 'u32[]=3'
; RUN: spirv-legalize %s --check %{launch}
; RUN: %if backend %{ %llc-alone %{launch} %}

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
entry:
  %short = load i24, ptr addrspace(1) %p
  %n = zext i24 %short to i32
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %left = sub i32 %i, %n
  store volatile i32 %left, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
