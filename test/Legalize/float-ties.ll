; A wide integer halfway between two floats goes to the even one; any lower bit, in any limb, breaks the tie.
; RUN: spirv-legalize %s --check --global 9 --arg 'f64[9]' --arg 'f32[9]' --arg 'f16[9]' \
; RUN:   --arg 'i128[]=0x10000000000000800000000000000,0x10000000000000800000000000001,0x10000000000001800000000000000,0x10000010000000000000000000000,0x10000010000000000000000000001,0x10000030000000000000000000000,2049,65519,65520'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @run(ptr addrspace(1) %doubles, ptr addrspace(1) %floats, ptr addrspace(1) %halves, ptr addrspace(1) %numbers) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %number.at = getelementptr i128, ptr addrspace(1) %numbers, i64 %id
  %number = load i128, ptr addrspace(1) %number.at, align 8
  %double = uitofp i128 %number to double
  %double.to = getelementptr double, ptr addrspace(1) %doubles, i64 %id
  store double %double, ptr addrspace(1) %double.to
  %negative = sub i128 0, %number
  %float = sitofp i128 %negative to float
  %float.to = getelementptr float, ptr addrspace(1) %floats, i64 %id
  store float %float, ptr addrspace(1) %float.to
  %half = sitofp i128 %number to half
  %half.to = getelementptr half, ptr addrspace(1) %halves, i64 %id
  store half %half, ptr addrspace(1) %half.to
  ret void
}
