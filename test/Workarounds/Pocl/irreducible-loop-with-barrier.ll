; pocl's compiler crashes on an irreducible loop in a kernel that has a barrier anywhere.
; RUN: spirv-legalize %s --check --global 16 --arg 'u32[16]=random'

target triple = "spirv64-unknown-unknown"

declare spir_func void @_Z7barrierj(i32) convergent
declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %io, i64 %id
  %x = load i32, ptr addrspace(1) %p
  call spir_func void @_Z7barrierj(i32 1)
  %turns = and i32 %x, 3
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %left, label %right
left:
  %a = phi i32 [ %turns, %entry ], [ %b.next, %right ]
  %a.next = sub i32 %a, 1
  %a.done = icmp eq i32 %a, 0
  br i1 %a.done, label %exit, label %right
right:
  %b = phi i32 [ %turns, %entry ], [ %a.next, %left ]
  %b.next = sub i32 %b, 1
  %b.done = icmp eq i32 %b, 0
  br i1 %b.done, label %exit, label %left
exit:
  %side = phi i32 [ 1, %left ], [ 2, %right ]
  store i32 %side, ptr addrspace(1) %p
  ret void
}
