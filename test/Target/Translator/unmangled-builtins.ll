; The translator leaves an unmangled builtin as an import.
; RUN: %opt -passes=spirv-legalize-unmangled-builtins -S %s | FileCheck %s
; RUN: %if translator %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: no instruction for the builtin '__spirv_ocl_u_mul_hi'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i64 @__spirv_ocl_u_mul_hi(i64, i64)

; CHECK: call spir_func i64 @_Z20__spirv_ocl_u_mul_himm(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %high = call spir_func i64 @__spirv_ocl_u_mul_hi(i64 %x, i64 %x)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %high)
  ret void
}
