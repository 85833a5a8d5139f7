; pocl takes abs for non-negative, though it is defined to return the least number as it is.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s --implicit-check-not='call {{.*}}llvm.abs'
; RUN: spirv-legalize %s --check --global 1 --arg 'i32[]=-2147483648' --arg 'i64[1]'
; RUN: %if pocl %{ %shows-fault tool --global 1 --arg 'i32[]=-2147483648' --arg 'i64[1]' %}
; SYMPTOM: [0] host -2147483648, device 2147483648

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i32 @llvm.abs.i32(i32, i1)

; CHECK: sub i32
define spir_kernel void @run(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in
  %size = call i32 @llvm.abs.i32(i32 %x, i1 false)
  %wide = sext i32 %size to i64
  store i64 %wide, ptr addrspace(1) %out
  ret void
}
