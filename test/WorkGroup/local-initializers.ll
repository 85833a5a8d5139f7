; A group of any shape fills its local arrays, whatever their size and alignment.
; RUN: spirv-legalize %s --check --global 8,6,4 --local 2,3,2 --arg 'u8[192]=random'
; RUN: spirv-legalize %s --check --global 8,6,4 --local 1,1,1 --arg 'u8[192]=random' --limb-bits=32
; RUN: spirv-legalize %s --check --global 192 --local 192 --arg 'u8[192]=random'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

@__spirv_BuiltInGlobalLinearId = external addrspace(7) global i64
@zeros = internal addrspace(3) global [193 x i8] zeroinitializer, align 1
@text = internal addrspace(3) global [11 x i8] c"hello world", align 1

define spir_kernel void @run(ptr addrspace(1) %io) {
  %id = load i64, ptr addrspace(7) @__spirv_BuiltInGlobalLinearId
  %back = sub i64 192, %id
  %zero.at = getelementptr i8, ptr addrspace(3) @zeros, i64 %back
  %zero = load volatile i8, ptr addrspace(3) %zero.at
  %index = urem i64 %id, 11
  %letter.at = getelementptr i8, ptr addrspace(3) @text, i64 %index
  %letter = load volatile i8, ptr addrspace(3) %letter.at
  %sum = add i8 %zero, %letter
  %to = getelementptr i8, ptr addrspace(1) %io, i64 %id
  store i8 %sum, ptr addrspace(1) %to
  ; The next group must not see this.
  call spir_func void @_Z7barrierj(i32 1)
  call void @llvm.memset.p3.i64(ptr addrspace(3) @zeros, i8 9, i64 193, i1 true)
  ret void
}

declare spir_func void @_Z7barrierj(i32) convergent
