; The back end loses a trunc before a reduction of three lanes.
; RUN: spirv-legalize %s --check --global 1 --arg 'u32[]=0xff0f,0xff0f,0xff0f,0'
; RUN: %if llvm-22 %{ %shows-fault tool --global 1 --arg 'u32[]=0xff0f,0xff0f,0xff0f,0' %}
; SYMPTOM: [0] host 15, device 65295
; RUN: %if !llvm-23+ %{ %opt -passes=spirv-legalize-reductions -S %s | FileCheck %s %}

target triple = "spirv64-unknown-unknown"

declare i8 @llvm.vector.reduce.and.v3i8(<3 x i8>)

; CHECK-COUNT-2: and i8
define spir_kernel void @run(ptr addrspace(1) %p) {
  %wide = load <3 x i32>, ptr addrspace(1) %p
  %bytes = trunc <3 x i32> %wide to <3 x i8>
  %all = call i8 @llvm.vector.reduce.and.v3i8(<3 x i8> %bytes)
  %result = zext i8 %all to i16
  store i16 %result, ptr addrspace(1) %p
  ret void
}
