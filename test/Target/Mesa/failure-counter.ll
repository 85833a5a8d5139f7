; Mesa cannot build the variable that counts the printed failures, so there a constant stands in for it.
; RUN: %opt -passes=spirv-legalize-traps,spirv-legalize-failure-counter -S %s | FileCheck %s
; DEFINE: %{run} = spirv-legalize %s --run --global 4096 --arg 'u32[1]'
; RUN: %exits 4 %{run} 2> %t.log && lines=$(grep -c failed: %t.log) && test $lines -ge 16 -a $lines -le 32
; RUN: %if mesa %{ %exits 3 %{run} --no-workaround=failure-counter 2>&1 | grep 'cannot build the module' %}

; CHECK: @legalize.failures.mesa = internal addrspace(2) constant i32 0
; CHECK: @legalize.failures = internal addrspace(1) global i32 undef
; CHECK: select i1 {{.*}}, ptr addrspace(1) @legalize.failures, ptr addrspace(1) %
; CHECK: atomicrmw add

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %out) {
  call void @llvm.trap()
  unreachable
}
