; SPIR-V forbids a call of an entry point, so its body moves to a function. From LLVM 21 on, the IR forbids it too.
; UNSUPPORTED: llvm-21+
; RUN: %opt -passes=spirv-legalize-symbols,spirv-legalize-private-functions -S %s | FileCheck %s
; RUN: %check --kernel run

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare void @put(ptr addrspace(1), i32, i64)

; CHECK:      define internal spir_func void @inner.body(ptr addrspace(1) %{{[a-z0-9]+}}) {
; CHECK:      define spir_kernel void @inner({{.*}}) !reqd_work_group_size
; CHECK-NEXT:   call spir_func void @inner.body(
define spir_kernel void @inner(ptr addrspace(1) %io) !reqd_work_group_size !{i32 16, i32 1, i32 1} {
  call void @put(ptr addrspace(1) %io, i32 8, i64 6)
  ret void
}

; CHECK-LABEL: define spir_kernel void @run(
; CHECK-NEXT:    call spir_func void @inner.body(
define spir_kernel void @run(ptr addrspace(1) %io) {
  call spir_kernel void @inner(ptr addrspace(1) %io)
  ret void
}
