; opt -O2 turns a table of pointers into one of offsets from the table, and reads it with llvm.load.relative.
; RUN: spirv-legalize %s --run --global 1 --arg 'u64[]=1,0' | FileCheck %s
; CHECK: arg 0: u64[2] = 21, 10

target triple = "spirv64-unknown-unknown"

@a = private constant [2 x i64] [i64 10, i64 11]
@b = private constant [2 x i64] [i64 20, i64 21]
@table = private unnamed_addr constant [2 x i32] [
  i32 trunc (i64 sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @table to i64)) to i32),
  i32 trunc (i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @b, i64 8) to i64), i64 ptrtoint (ptr @table to i64)) to i32)
], align 4

declare ptr @llvm.load.relative.i64(ptr, i64)

define internal void @look_up(ptr addrspace(1) %p) {
  %index = load i64, ptr addrspace(1) %p
  %offset = shl i64 %index, 2
  %row = call ptr @llvm.load.relative.i64(ptr @table, i64 %offset)
  %value = load i64, ptr %row
  store i64 %value, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @run(ptr addrspace(1) %p) {
  %second = getelementptr i64, ptr addrspace(1) %p, i64 1
  call void @look_up(ptr addrspace(1) %p)
  call void @look_up(ptr addrspace(1) %second)
  ret void
}
