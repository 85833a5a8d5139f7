; pocl lets the work-groups on its threads share a local array that is not named after the kernel.
; RUN: %opt -passes=spirv-legalize-local-names -S %s | FileCheck %s
; DEFINE: %{launch} = --global 64 --local 1 --arg 'u64[64]=random'
; RUN: export POCL_MAX_PTHREAD_COUNT=4
; RUN: %if pocl %{ %shows-fault tool %{launch} %} %else %{ spirv-legalize %s --check %{launch} %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
@cell = internal addrspace(3) global i64 undef

; CHECK: store volatile i64 %x, ptr addrspace(3) @run.cell
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i64, ptr addrspace(1) %io, i64 %id
  %x = load i64, ptr addrspace(1) %own
  store volatile i64 %x, ptr addrspace(3) @cell
  br label %wait
wait:
  %spins = phi i32 [ 0, %entry ], [ %next, %wait ]
  %seen = load volatile i64, ptr addrspace(3) @cell
  %next = add i32 %spins, 1
  %same = icmp eq i64 %seen, %x
  %patient = icmp ult i32 %next, 300000
  %again = and i1 %same, %patient
  br i1 %again, label %wait, label %done
done:
  store i64 %seen, ptr addrspace(1) %own
  ret void
}
