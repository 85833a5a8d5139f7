; The translator drops a memmove of variable length between two address spaces.
; RUN: spirv-legalize %s --check --global 1 --arg 'u32[]=5,1,0,0'

target triple = "spirv64-unknown-unknown"

@text = internal addrspace(2) constant [12 x i8] c"abcdefghijkl"
declare void @llvm.memmove.p1.p2.i32(ptr addrspace(1), ptr addrspace(2), i32, i1)

define spir_kernel void @run(ptr addrspace(1) %p) {
  %length = load i32, ptr addrspace(1) %p
  %to = getelementptr i32, ptr addrspace(1) %p, i32 2
  call void @llvm.memmove.p1.p2.i32(ptr addrspace(1) %to, ptr addrspace(2) @text, i32 %length, i1 false)
  ret void
}
