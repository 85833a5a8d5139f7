; The kernel writes the addresses of an initializer, and a late item does not reset one that has been changed.
; UNSUPPORTED: rusticl
; RUN: %opt -passes=spirv-legalize-address-initializers -S %s | FileCheck %s
; RUN: spirv-legalize %s --run --global 512 --local 4 --arg 'i32[2]' | grep '= 1, 511$'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

@first = internal addrspace(1) global i32 0
@second = internal addrspace(1) global i32 1
; CHECK: @current = internal addrspace(1) global ptr addrspace(1) inttoptr
@current = internal addrspace(1) global ptr addrspace(1) @first

; CHECK-LABEL: @run(
; CHECK-NEXT:    call spir_func void @legalize.fill()
; CHECK-LABEL: define {{.*}} @legalize.fill(
; CHECK:         load atomic i32, {{.*}} acquire
; CHECK:         cmpxchg
; CHECK:         store atomic i32 1, {{.*}} release
define spir_kernel void @run(ptr addrspace(1) %counts) {
  %old = atomicrmw xchg ptr addrspace(1) @current, ptr addrspace(1) @second seq_cst
  %which = load i32, ptr addrspace(1) %old
  %count = getelementptr i32, ptr addrspace(1) %counts, i32 %which
  atomicrmw add ptr addrspace(1) %count, i32 1 monotonic
  ret void
}
