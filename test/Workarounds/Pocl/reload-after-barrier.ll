; pocl repeats the load of %y after the second barrier, in place of keeping its value. By then others have stored
; again.
; RUN: spirv-legalize %s --check --global 16 --arg 'u32[16]=random'

target triple = "spirv64-unknown-unknown"

@run.shared = internal addrspace(3) global [16 x i32] undef
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %io, i64 %id
  %x = load i32, ptr addrspace(1) %p
  %mine = getelementptr i32, ptr addrspace(3) @run.shared, i64 %id
  store i32 %x, ptr addrspace(3) %mine
  call spir_func void @_Z7barrierj(i32 1)
  %mirror = xor i64 %id, 15
  %theirs = getelementptr i32, ptr addrspace(3) @run.shared, i64 %mirror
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
  ret void
}
