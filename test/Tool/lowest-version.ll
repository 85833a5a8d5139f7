; Hints and a compare of pointers need no more than SPIR-V 1.0, and a version that is asked for stays.
; RUN: %link && spirv-legalize %t.bc --emit=spirv-asm | FileCheck %s --implicit-check-not=OpPtrEqual --implicit-check-not=Wrap
; RUN: %if backend %{ spirv-legalize %t.bc --emit=spirv-asm --spirv-version=1.4 | grep 'Version: 1.4' %}
; RUN: %check

; CHECK: Version: 1.0

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %low = and i64 %x, 1
  %other = getelementptr i8, ptr addrspace(1) %io, i64 %low
  %same = icmp eq ptr addrspace(1) %other, %io
  %next = add nuw nsw i64 %low, 5
  %pair = bitcast i64 %next to <2 x i32>
  %chosen = select i1 %same, <2 x i32> %pair, <2 x i32> <i32 1, i32 2>
  %word = bitcast <2 x i32> %chosen to i64
  call void @put(ptr addrspace(1) %io, i32 8, i64 %word)
  ret void
}
