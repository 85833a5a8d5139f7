; The intrinsics for which x86 gives the sweep no reference.
; REQUIRES: llvm-22+
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s --implicit-check-not='call {{.*}}@llvm.{{vector.[dip]|memset|sincos}}'
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[]=1,2,3,4,5,6' --arg 'i32[2]' --arg 'i32[3]' --arg 'f32[]=0.5,7' \
; RUN:   | FileCheck %s --check-prefix=RESULT

; RESULT:      = 3, 2, 1, 6, 5, 4{{$}}
; RESULT-NEXT: = 21, 0{{$}}
; RESULT-NEXT: = 21, 21, 0{{$}}
; RESULT-NEXT: = 1, {{-?}}0{{$}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: call spir_func float @_Z5sinpif(
define spir_kernel void @run(ptr addrspace(1) %io, ptr addrspace(1) %sum, ptr addrspace(1) %fill, ptr addrspace(1) %angle) {
  %all = load <6 x i32>, ptr addrspace(1) %io, align 4
  %parts = call { <2 x i32>, <2 x i32>, <2 x i32> } @llvm.vector.deinterleave3(<6 x i32> %all)
  %a = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %parts, 0
  %b = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %parts, 1
  %c = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %parts, 2
  %turned = call <6 x i32> @llvm.vector.interleave3(<2 x i32> %c, <2 x i32> %b, <2 x i32> %a)
  store <6 x i32> %turned, ptr addrspace(1) %io, align 4

  %partial = call <2 x i32> @llvm.vector.partial.reduce.add(<2 x i32> zeroinitializer, <6 x i32> %all)
  %total = call i32 @llvm.vector.reduce.add(<2 x i32> %partial)
  store i32 %total, ptr addrspace(1) %sum
  call void @llvm.experimental.memset.pattern(ptr addrspace(1) %fill, i32 %total, i64 2, i1 false)

  %x = load float, ptr addrspace(1) %angle
  %both = call { float, float } @llvm.sincospi(float %x)
  store { float, float } %both, ptr addrspace(1) %angle
  ret void
}
