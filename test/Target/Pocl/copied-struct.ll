; pocl's optimizer makes a load of this copy, and its default compiler would repeat that after the source is overwritten.
; RUN: spirv-legalize %s --remarks -o %t.spv 2>&1 | grep "adds a decoy loop, because of this call of 'llvm.memcpy"
; DEFINE: %{check} = spirv-legalize %s --check --global 8 --local 8 --arg 'u64[8]=random'
; RUN: %{check}
; RUN: %if pocl %{ %exits 1 %{check} --no-workaround=parallel-regions %}

target triple = "spirv64-unknown-unknown"
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1), ptr, i64, i1)

define spir_kernel void @reverse(ptr addrspace(1) %pairs) {
  %pair = alloca { float, i32 }, align 8
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %mirror = sub i64 7, %id
  %from = getelementptr i64, ptr addrspace(1) %pairs, i64 %mirror
  %to = getelementptr i64, ptr addrspace(1) %pairs, i64 %id
  call void @llvm.memcpy.p0.p1.i64(ptr align 8 %pair, ptr addrspace(1) align 8 %from, i64 8, i1 false)
  call spir_func void @_Z7barrierj(i32 2)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) align 8 %to, ptr align 8 %pair, i64 8, i1 false)
  ret void
}
