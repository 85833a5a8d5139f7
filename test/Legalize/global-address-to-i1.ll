; Folding makes a ptrtoint to i1 again, which the back end cannot select.
; RUN: spirv-legalize %s --check --global 1 --arg 'u32[]=7'

target triple = "spirv64-unknown-unknown"

@g = internal addrspace(1) constant [2 x i64] [i64 1, i64 2], align 8

define spir_kernel void @run(ptr addrspace(1) %p) {
  %i = load i32, ptr addrspace(1) %p
  %inside = getelementptr i8, ptr addrspace(1) @g, i32 %i
  %a = ptrtoint ptr addrspace(1) %inside to i1
  %b = ptrtoint ptr addrspace(1) @g to i1
  %odd = sub i1 %a, %b
  %r = zext i1 %odd to i32
  store i32 %r, ptr addrspace(1) %p
  ret void
}
