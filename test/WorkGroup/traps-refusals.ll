; A trapped item cannot take part in a collective that accesses memory. One that no check precedes is no problem.
; RUN: not %opt -passes=spirv-legalize -disable-output %s 2>&1 | grep 'would have to take part'
; RUN: %exits 1 spirv-legalize %s -o %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func void @_Z27intel_sub_group_block_writePU3AS1jj(ptr addrspace(1), i32) convergent

define spir_kernel void @before(ptr addrspace(1) %out, i32 %bad) {
  call spir_func void @_Z27intel_sub_group_block_writePU3AS1jj(ptr addrspace(1) %out, i32 0)
  call void @llvm.trap()
  unreachable
}

; CHECK: error: in function 'after': a work-item that has failed would have to take part in 'intel_sub_group_block_write'
define spir_kernel void @after(ptr addrspace(1) %out, i1 %bad) {
  br i1 %bad, label %failure, label %success
failure:
  call void @llvm.trap()
  unreachable
success:
  call spir_func void @_Z27intel_sub_group_block_writePU3AS1jj(ptr addrspace(1) %out, i32 0)
  ret void
}
