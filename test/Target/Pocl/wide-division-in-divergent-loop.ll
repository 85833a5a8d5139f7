; If pocl inlines the division's loops, whose counts are uniform, it gives all work-items the same number of turns of
; the loop around them.
; RUN: spirv-legalize %s --check --global 16 --arg 'u64[160]=random'

target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr [2 x i320], ptr addrspace(1) %io, i64 %id
  %q = getelementptr i320, ptr addrspace(1) %p, i64 1
  %a = load i320, ptr addrspace(1) %p
  %b = load i320, ptr addrspace(1) %q
  %divisor = or i320 %b, 1
  %last = and i64 %id, 3
  br label %loop
loop:
  %turn = phi i64 [ 0, %entry ], [ %next, %loop ]
  %x = phi i320 [ %a, %entry ], [ %y, %loop ]
  %rest = urem i320 %x, %divisor
  %y = add i320 %rest, %a
  %next = add i64 %turn, 1
  %done = icmp eq i64 %turn, %last
  br i1 %done, label %exit, label %loop
exit:
  store i320 %y, ptr addrspace(1) %p
  ret void
}
