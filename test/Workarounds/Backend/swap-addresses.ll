; For back end 20, the address of a cmpxchg comes from a step over its own type.
; RUN: %opt -passes=spirv-legalize-swap-addresses -S %s \
; RUN:   | FileCheck %s --check-prefix=%if llvm-20 %{TYPED%} %else %{KEPT%}
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[]=1,2' | grep '= 1, 7$'
; RUN: %if llvm-20 %{ %shows-fault tool --global 1 --arg 'i32[]=1,2' %}

target triple = "spirv64-unknown-unknown"

; TYPED:      [[WORD:%[0-9]+]] = getelementptr i32, ptr addrspace(1) {{.*}}, i32 1
; TYPED-NEXT: cmpxchg ptr addrspace(1) [[WORD]],
; KEPT:       cmpxchg ptr addrspace(1) %second,
define spir_kernel void @swap(ptr addrspace(1) %words) {
  %second = getelementptr i8, ptr addrspace(1) %words, i64 4
  %old = cmpxchg ptr addrspace(1) %second, i32 2, i32 7 monotonic monotonic
  ret void
}
