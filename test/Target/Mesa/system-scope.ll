; Mesa cannot build an ordered atomic of the scope CrossDevice (0), and gets Device (1).
; RUN: %opt -passes='spirv-legalize<driver=mesa>' -S %s | FileCheck %s -DSCOPE=1
; RUN: %opt -passes='spirv-legalize<no-workaround=system-scope>' -S %s | FileCheck %s -DSCOPE=0
; RUN: spirv-legalize %s --driver=mesa --run --global 64 --arg 'i32[1]' | grep '= 64$'
; RUN: %if mesa %{ %exits 3 spirv-legalize %s --no-workaround=system-scope --run --global 1 --arg 'i32[1]' 2>&1 | grep 'spirv_to_nir failed' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: __spirv_AtomicIAdd{{.*}}(ptr addrspace(1) %count, i32 [[SCOPE]],
define spir_kernel void @run(ptr addrspace(1) %count) {
  atomicrmw add ptr addrspace(1) %count, i32 1 seq_cst
  ret void
}
