; The emitters would export a function of their own for each of these.
; RUN: %opt -passes=spirv-legalize-emitter-functions -S %s | FileCheck %s --implicit-check-not='call {{.*}}@llvm.'
; RUN: spirv-legalize %s --emit=spirv-asm > %t.asm && not grep 'spirv.llvm_' %t.asm
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare i64 @llvm.bswap.i64(i64)
declare i64 @llvm.fshl.i64(i64, i64, i64)
declare i64 @llvm.fshr.i64(i64, i64, i64)

; CHECK: lshr i64 %a, 8
define spir_kernel void @run(ptr addrspace(1) %io) {
  %a = call i64 @get(ptr addrspace(1) %io, i32 0)
  %b = call i64 @get(ptr addrspace(1) %io, i32 1)
  %amount = call i64 @get(ptr addrspace(1) %io, i32 2)
  %swapped = call i64 @llvm.bswap.i64(i64 %a)
  %left = call i64 @llvm.fshl.i64(i64 %a, i64 %b, i64 %amount)
  %right = call i64 @llvm.fshr.i64(i64 %a, i64 %b, i64 %amount)
  call void @put(ptr addrspace(1) %io, i32 3, i64 %swapped)
  call void @put(ptr addrspace(1) %io, i32 4, i64 %left)
  call void @put(ptr addrspace(1) %io, i32 5, i64 %right)
  ret void
}
