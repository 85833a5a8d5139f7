; The back end folds the and in place, and so spoils the constant 0 that is also the index of the extractvalue.
; DEFINE: %{launch} = --global 1 --arg 'u32[]=3'
; RUN: spirv-legalize %s --check %{launch}
; RUN: %if backend %{ %llc-alone %{launch} %}

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  %v = insertvalue [2 x i32] [i32 5, i32 6], i32 %x, 1
  %a = extractvalue [2 x i32] %v, 0
  %z = and i32 0, 255
  %r = add i32 %a, %z
  store i32 %r, ptr addrspace(1) %p
  ret void
}
