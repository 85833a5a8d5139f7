; llc removes the phi, and then mistypes the zext of a trunc that it hid.
; DEFINE: %{launch} = --global 1 --arg 'u32[]=3'
; RUN: spirv-legalize %s --check %{launch}
; RUN: %if backend %{ %llc-alone %{launch} %}

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
entry:
  %x = load i32, ptr addrspace(1) %p
  %bit = trunc i32 %x to i1
  br label %loop
loop:
  %same = phi i1 [ %bit, %entry ], [ %same, %loop ]
  %byte = zext i1 %same to i8
  store i8 %byte, ptr addrspace(1) %p
  %now = load i32, ptr addrspace(1) %p
  %again = icmp eq i32 %now, 7
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
