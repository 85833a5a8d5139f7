; The back end takes a variable to which a pointer is stored to hold only that pointer, and shrinks it.
; RUN: spirv-legalize %s --check --global 1 --arg 'u64[]=1'

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
  %pointers = alloca [2 x ptr]
  %ten = alloca i32
  %twenty = alloca i8
  store i32 10, ptr %ten
  store i8 20, ptr %twenty
  %index = load i64, ptr addrspace(1) %p
  %second = getelementptr i8, ptr %pointers, i64 8
  store ptr %ten, ptr %pointers
  store ptr %twenty, ptr %second
  %slot = getelementptr ptr, ptr %pointers, i64 %index
  %chosen = load ptr, ptr %slot
  %value = load i8, ptr %chosen
  store i8 %value, ptr addrspace(1) %p
  store ptr %twenty, ptr %pointers
  ret void
}
