; A variable that is aligned to more than 128 bytes lies inside a larger one.
; RUN: %if !llvm-23+ %{ %opt -passes=spirv-legalize-large-alignments,spirv-legalize-alloca-types,spirv-legalize-late-allocas -S %s | FileCheck %s --implicit-check-not='alloca <4 x i32>' %}
; RUN: spirv-legalize %s --run --global 1 --arg 'u32[]=9,9,9,9,9' | grep '= 1, 2, 3, 4, 0$'
; RUN: %if llvm-22 %{ %shows-fault tool --global 1 --arg 'u32[5]' %}
; SYMPTOM: Aligned operand value 0 is not a power of two

target triple = "spirv64-unknown-unknown"

; CHECK: alloca [271 x i8], align 1
define spir_kernel void @run(ptr addrspace(1) %out) {
  %buffer = alloca <4 x i32>, align 256
  store volatile <4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr %buffer, align 256
  %lanes = load volatile <4 x i32>, ptr %buffer, align 256
  store <4 x i32> %lanes, ptr addrspace(1) %out
  %address = ptrtoint ptr %buffer to i32
  %low = and i32 %address, 255
  %last = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %low, ptr addrspace(1) %last
  ret void
}
