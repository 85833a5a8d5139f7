; pocl's compiler crashes on a kernel that has both a barrier and a loop with several entries.
; RUN: %check --kernel run
; RUN: %if pocl %{ %check --driver=pocl %}
; RUN: %if pocl %{ %exits 3 spirv-legalize %t.bc --check %launch --driver=pocl --no-workaround=parallel-regions 2>&1 | grep 'device run crashed' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func void @_Z7barrierj(i32) convergent

define internal i64 @bounce(i64 %x) {
entry:
  %turns = and i64 %x, 3
  %negative = icmp slt i64 %x, 0
  br i1 %negative, label %left, label %right
left:
  %a = phi i64 [ %turns, %entry ], [ %b.next, %right ]
  %a.next = sub i64 %a, 1
  %a.done = icmp eq i64 %a, 0
  br i1 %a.done, label %done, label %right
right:
  %b = phi i64 [ %turns, %entry ], [ %a.next, %left ]
  %b.next = sub i64 %b, 1
  switch i64 %b, label %left [ i64 0, label %done ]
done:
  %side = phi i64 [ 1, %left ], [ 2, %right ]
  ret i64 %side
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  call spir_func void @_Z7barrierj(i32 1)
  %side = call i64 @bounce(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %side)
  ret void
}
