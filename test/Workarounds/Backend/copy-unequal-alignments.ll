; The back end gives both sides of a copy the destination's alignment, which llc raises to what it can prove.
; DEFINE: %{launch} = --global 1 --arg 'u8[128]=random'
; RUN: spirv-legalize %s --check %{launch}
; RUN: %if backend %{ %llc-alone %{launch} %}

target triple = "spirv64-unknown-unknown"

declare void @llvm.memcpy.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i1)
declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)

define internal void @from_alloca(ptr addrspace(1) %io) noinline {
  %copy = alloca [2 x i64], align 16
  %from = getelementptr i8, ptr addrspace(1) %io, i64 99
  call void @llvm.memcpy.p0.p1.i64(ptr %copy, ptr addrspace(1) %from, i64 16, i1 false)
  %x = load i8, ptr addrspace(1) %io
  %i = and i8 %x, 7
  %at = getelementptr i8, ptr %copy, i8 %i
  %v = load i64, ptr %at, align 1
  store i64 %v, ptr addrspace(1) %io
  ret void
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %from = getelementptr i8, ptr addrspace(1) %io, i64 67
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) align 16 %io, ptr addrspace(1) align 1 %from, i64 16, i1 false)
  call void @from_alloca(ptr addrspace(1) %io)
  ret void
}
