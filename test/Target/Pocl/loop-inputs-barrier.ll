; pocl would repeat the load of %y after the second barrier, when another item has overwritten its address.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s --implicit-check-not=get_work_dim
; RUN: spirv-legalize %s --check --global 16 --arg 'u32[16]=random'
; RUN: %if pocl %{ %exits 1 spirv-legalize %s --no-workaround=loop-inputs --check --global 16 --arg 'u32[16]=random' %}

; CHECK: %y = load volatile i32
; CHECK: %last = load i32

target triple = "spirv64-unknown-unknown"
@k.shared = internal addrspace(3) global [16 x i32] undef
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
define spir_kernel void @k(ptr addrspace(1) %io) {
entry:
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %io, i64 %id
  %x = load i32, ptr addrspace(1) %p
  %mine = getelementptr i32, ptr addrspace(3) @k.shared, i64 %id
  store i32 %x, ptr addrspace(3) %mine
  call spir_func void @_Z7barrierj(i32 1)
  %mirror = xor i64 %id, 15
  %theirs = getelementptr i32, ptr addrspace(3) @k.shared, i64 %mirror
  %y = load i32, ptr addrspace(3) %theirs
  call spir_func void @_Z7barrierj(i32 1)
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %yes, label %no
yes:
  br label %join
no:
  br label %join
join:
  %z = phi i32 [ 7, %yes ], [ %y, %no ]
  store i32 %z, ptr addrspace(1) %p
  store i32 %z, ptr addrspace(3) %mine
  call spir_func void @_Z7barrierj(i32 1)
  %last = load i32, ptr addrspace(1) %p
  %sum = add i32 %last, 1
  store i32 %sum, ptr addrspace(1) %p
  ret void
}
