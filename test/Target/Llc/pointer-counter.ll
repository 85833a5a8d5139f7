; A counter is hidden from llc's strength reduction. If it is a pointer, the back end must still see its type.
; DEFINE: %{launch} = --global 1 --arg 'u32[]=3,9,9,9'
; RUN: spirv-legalize %s --check %{launch}
; RUN: %if backend %{ %llc-alone %{launch} %}

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
entry:
  %short = load i24, ptr addrspace(1) %p
  %count = zext i24 %short to i32
  %start = getelementptr i8, ptr addrspace(1) %p, i64 4
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %cursor = phi ptr addrspace(1) [ %start, %entry ], [ %moved, %loop ]
  store i32 %i, ptr addrspace(1) %cursor
  %moved = getelementptr i32, ptr addrspace(1) %cursor, i32 1
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
