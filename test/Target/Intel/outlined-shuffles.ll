; Intel's CPU runtime gives wrong values for a shuffle in a function that it does not inline.
; RUN: %opt -passes=spirv-legalize-outlined-shuffles -S %s | FileCheck %s
; RUN: %check
; The fault needs AVX-512.
; RUN: %if intel-cpu %{ not grep -q avx512f /proc/cpuinfo || %shows-fault tool %}
; SYMPTOM: mismatch: the device and the host differ
; SYMPTOM: on the host, the legalized IR is right

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i64 @_Z21sub_group_shuffle_xormj(i64, i32) convergent

define internal i64 @neighbour(i64 %x) noinline convergent {
  %y = call spir_func i64 @_Z21sub_group_shuffle_xormj(i64 %x, i32 1)
  ret i64 %y
}

; CHECK-NOT: @neighbour
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %y = call i64 @neighbour(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %y)
  ret void
}
