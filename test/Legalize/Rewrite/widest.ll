; The widest type, i4096, has all the operations too.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s --implicit-check-not='{{[ (]i4096[ ,]}}'
; RUN: spirv-legalize %s --check --global 16 --arg 'u4096[64]=random'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK-LABEL: @run(
; CHECK:         call spir_func void @legalize.multiply.long({{.*}}, i32 64)
; CHECK:         call spir_func void @legalize.divide.long({{.*}}, i32 64)
define spir_kernel void @run(ptr addrspace(1) %numbers) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %a.at = getelementptr [4 x i4096], ptr addrspace(1) %numbers, i64 %id, i32 0
  %b.at = getelementptr [4 x i4096], ptr addrspace(1) %numbers, i64 %id, i32 1
  %a = load i4096, ptr addrspace(1) %a.at, align 8
  %b = load i4096, ptr addrspace(1) %b.at, align 8
  %product = mul i4096 %a, %b
  %short = lshr i4096 %b, 2001
  %divisor = or i4096 %short, 1
  %quotient = udiv i4096 %product, %divisor
  %difference = sub i4096 %quotient, %a
  store i4096 %difference, ptr addrspace(1) %a.at, align 8
  ret void
}
