; A global that holds one pointer has the type of its initializer, whatever its uses suggest.
; RUN: spirv-legalize %s --check --global 1 --arg 'i64[]=5,0'
; It needs a variable in global memory.
; UNSUPPORTED: rusticl

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

@last = internal addrspace(1) global ptr addrspace(1) null

define internal void @keep(ptr addrspace(1) %word) noinline {
  store ptr addrspace(1) %word, ptr addrspace(1) @last
  store i32 9, ptr addrspace(1) %word
  ret void
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  call void @keep(ptr addrspace(1) %io)
  %kept = load ptr addrspace(1), ptr addrspace(1) @last
  %second = getelementptr i64, ptr addrspace(1) %kept, i64 1
  store i64 7, ptr addrspace(1) %second
  ret void
}
