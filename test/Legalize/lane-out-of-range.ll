; A constant lane past the end is poison in LLVM, but makes a SPIR-V module invalid.
; RUN: spirv-legalize %s --check --global 1 --arg 'u32[]=1,2,3,4'

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
  %v = load <4 x i32>, ptr addrspace(1) %p
  %first = extractelement <4 x i32> %v, i32 0
  %beyond = extractelement <4 x i32> %v, i32 9
  %spoilt = insertelement <4 x i32> %v, i32 5, i32 9
  %other = extractelement <4 x i32> %spoilt, i32 1
  %poison = add i32 %beyond, %other
  %never = icmp eq i32 %first, 0
  %r = select i1 %never, i32 %poison, i32 7
  store i32 %r, ptr addrspace(1) %p
  ret void
}
