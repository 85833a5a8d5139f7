; A definition with a builtin's name takes no builtin's place, and a function may lack a name.
; RUN: %opt -passes=spirv-legalize-names -S %s | FileCheck %s
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[]=3,8,0' | grep '= 8, 11, 9$'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i32 @llvm.smax.i32(i32, i32)

; CHECK: define internal spir_func i32 @legalize.own.max(
define spir_func i32 @_Z3maxii(i32 %a, i32 %b) noinline {
  %sum = add i32 %a, %b
  ret i32 %sum
}

; CHECK: define internal i32 @legalize.unnamed(
define i32 @0(i32 %x) noinline {
  %square = mul i32 %x, %x
  ret i32 %square
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %second = getelementptr i32, ptr addrspace(1) %io, i64 1
  %third = getelementptr i32, ptr addrspace(1) %io, i64 2
  %a = load i32, ptr addrspace(1) %io
  %b = load i32, ptr addrspace(1) %second
  %larger = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  %own = call spir_func i32 @_Z3maxii(i32 %a, i32 %b)
  %square = call i32 @0(i32 %a)
  store i32 %larger, ptr addrspace(1) %io
  store i32 %own, ptr addrspace(1) %second
  store i32 %square, ptr addrspace(1) %third
  ret void
}
