; The back end widens i24 to 32 bits, and never drops the carry into bit 24.
; REQUIRES: backend
; RUN: llc -filetype=obj %s -o %t.spv
; RUN: %exits 1 spirv-run %t.spv --reference %s --global 1 --arg 'u32[]=0xffffff,2,0' | FileCheck %s
; CHECK:      mismatch:
; CHECK-NEXT: arg 0: u32[3] differs in 1 element
; CHECK-NEXT:   [2] host 1, device 16777217

target triple = "spirv64-unknown-unknown"

define spir_kernel void @add(ptr addrspace(1) %buffer) {
  %second = getelementptr i32, ptr addrspace(1) %buffer, i64 1
  %third = getelementptr i32, ptr addrspace(1) %buffer, i64 2
  %a = load i32, ptr addrspace(1) %buffer
  %b = load i32, ptr addrspace(1) %second
  %a.narrow = trunc i32 %a to i24
  %b.narrow = trunc i32 %b to i24
  %sum = add i24 %a.narrow, %b.narrow
  %wide = zext i24 %sum to i32
  store i32 %wide, ptr addrspace(1) %third
  ret void
}
