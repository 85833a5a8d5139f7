; A second run keeps the description of the state argument. Two descriptions are refused, since a host reads one.
; RUN: spirv-legalize %s --failures=state --emit=llvm -o %t.ll
; RUN: %exits 4 spirv-legalize %t.ll --entry=first --run --global 1 2>&1 | grep 'failed: trap'
; RUN: sed s/first/second/ %t.ll > %t.second.ll
; RUN: %exits 1 spirv-legalize %t.ll %t.second.ll -o %t.spv 2>&1 | grep 'each describes a state argument'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

define spir_kernel void @first() {
  call void @llvm.trap()
  unreachable
}
