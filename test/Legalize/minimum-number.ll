; minimumnum and maximumnum skip a NaN, and order the zeros.
; REQUIRES: llvm-20+
; RUN: %opt -passes=spirv-legalize-float-intrinsics -S %s | FileCheck %s --implicit-check-not='call {{.*}}mumnum'
; RUN: spirv-legalize %s --run --global 1 --arg 'f32[]=nan,1,0,-0' --arg 'f32[]=2,nan,-0,0' \
; RUN:   | FileCheck %s --check-prefix=RESULT

; RESULT:      2, 1, -0, -0{{$}}
; RESULT-NEXT: 2, 1, 0, 0{{$}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL:   @run(
; CHECK-COUNT-4:   fcmp olt float
; CHECK-COUNT-4:   fcmp ogt float
define spir_kernel void @run(ptr addrspace(1) %first, ptr addrspace(1) %second) {
  %a = load <4 x float>, ptr addrspace(1) %first
  %b = load <4 x float>, ptr addrspace(1) %second
  %least = call <4 x float> @llvm.minimumnum.v4f32(<4 x float> %a, <4 x float> %b)
  %most = call <4 x float> @llvm.maximumnum.v4f32(<4 x float> %a, <4 x float> %b)
  store <4 x float> %least, ptr addrspace(1) %first
  store <4 x float> %most, ptr addrspace(1) %second
  ret void
}
