; The back end keeps the alignment of this store in eight bits.
; RUN: spirv-legalize %s --check --global 1 --arg 'u32[]=1,2,3,4'

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
  %buffer = alloca <4 x i32>, align 256
  store <4 x i32> zeroinitializer, ptr %buffer, align 256
  %v = load volatile <4 x i32>, ptr %buffer, align 256
  store <4 x i32> %v, ptr addrspace(1) %p
  ret void
}
