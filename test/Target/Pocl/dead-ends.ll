; pocl does not inline @outer, which then refers to the work-item's id as an undefined symbol.
; RUN: %opt -passes=spirv-legalize-dead-ends -S %s | FileCheck %s
; DEFINE: %{run} = spirv-legalize %s --run --global 4 --arg 'i32[]=0,0,1,0'
; RUN: %{run} | grep '= 1, 2, 8, 4$'
; RUN: %if pocl %{ not %{run} --no-workaround=dead-ends 2>&1 | grep 'cannot run the kernel' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK-LABEL: @inner(
; CHECK:      never:
; CHECK-NEXT:   ret i32
define internal spir_func i32 @inner(i32 %x) noinline {
  switch i32 %x, label %never [i32 0, label %id
                               i32 1, label %seven]
id:
  %wide = call spir_func i64 @_Z13get_global_idj(i32 0)
  %narrow = trunc i64 %wide to i32
  ret i32 %narrow
seven:
  ret i32 7
never:
  unreachable
}

define internal spir_func i32 @outer(i32 %x) noinline {
  %y = call spir_func i32 @inner(i32 %x)
  %z = add i32 %y, 1
  ret i32 %z
}

define spir_kernel void @run(ptr addrspace(1) %all) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %all, i64 %id
  %x = load i32, ptr addrspace(1) %at
  %y = call spir_func i32 @outer(i32 %x)
  store i32 %y, ptr addrspace(1) %at
  ret void
}
