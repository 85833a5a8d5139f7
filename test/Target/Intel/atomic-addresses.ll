; Intel's CPU runtime misses a store through an address that has passed through an atomic operation.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s
; DEFINE: %{launch} = --global 1 --arg 'u64[]=5,0'
; RUN: %if intel-cpu %{ %shows-fault tool %{launch} %} %else %{ spirv-legalize %s --check %{launch} %}
; SYMPTOM: [1] host 5, device 1
; It needs a variable in global memory.
; UNSUPPORTED: rusticl

target triple = "spirv64-unknown-unknown"

; CHECK-DAG: @legalize.export.{{[0-9A-F]+}}.cells = {{(dso_local )?}}addrspace(1) global
; CHECK-DAG: @count = internal
@cells = internal addrspace(1) global [8 x i64] zeroinitializer
@count = internal addrspace(1) global i64 0
@cursor = internal addrspace(1) global ptr addrspace(1) @cells

define internal spir_func void @append(i64 %x) noinline {
  %cell = load ptr addrspace(1), ptr addrspace(1) @cursor
  store i64 %x, ptr addrspace(1) %cell
  ret void
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  store i64 1, ptr addrspace(1) @cells
  %x = load i64, ptr addrspace(1) %io
  store volatile i64 %x, ptr addrspace(1) @count
  call spir_func void @append(i64 %x)
  %seen = load i64, ptr addrspace(1) @cells
  %to = getelementptr i64, ptr addrspace(1) %io, i32 1
  store i64 %seen, ptr addrspace(1) %to
  ret void
}
