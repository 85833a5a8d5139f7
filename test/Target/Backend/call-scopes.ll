; With the extension, the back end makes an invalid module of the alias scopes of a call.
; REQUIRES: backend
; RUN: %opt '-passes=spirv-legalize-call-scopes<ext=SPV_INTEL_memory_access_aliasing>' -S %s | FileCheck %s
; DEFINE: %{compile} = spirv-legalize %s --spirv-ext=+SPV_INTEL_memory_access_aliasing -o %t.spv
; RUN: %{compile}
; RUN: %if llvm-22 %{ not %{compile} --no-workaround=call-scopes 2>&1 | grep 'Decorations taking ID parameters' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

define spir_func i32 @read(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  ret i32 %x
}

; CHECK: @read(ptr addrspace(1) %from){{$}}
; CHECK: store {{.*}} !noalias
define spir_kernel void @run(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %x = call spir_func i32 @read(ptr addrspace(1) %from), !alias.scope !0
  store i32 %x, ptr addrspace(1) %to, !noalias !0
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
