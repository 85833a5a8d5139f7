; A stack in the generic address space, as AdaptiveCpp has it, becomes private memory.
; RUN: %opt -passes=spirv-legalize-address-numbers -S %s | FileCheck %s
; RUN: spirv-legalize %s --driver=$TEST_DRIVER --run --global 1 --arg 'i32[]=2,20,30,40' | grep '= 30, 20, 30, 40$'

; CHECK: target datalayout = "e-i64:64"
target datalayout = "e-i64:64-A4-G1"
target triple = "spirv64-unknown-unknown"

; CHECK:      [[OWN:%.*]] = alloca [4 x i32], align 4{{$}}
; CHECK-NEXT: addrspacecast ptr [[OWN]] to ptr addrspace(4)
define spir_kernel void @run(ptr addrspace(1) %p) {
  %copy = alloca [4 x i32], align 4, addrspace(4)
  %all = load <4 x i32>, ptr addrspace(1) %p, align 4
  store <4 x i32> %all, ptr addrspace(4) %copy, align 4
  %index = extractelement <4 x i32> %all, i32 0
  %at = getelementptr i32, ptr addrspace(4) %copy, i32 %index
  %chosen = load i32, ptr addrspace(4) %at
  store i32 %chosen, ptr addrspace(1) %p
  ret void
}
