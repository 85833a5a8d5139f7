; pocl lets the work-groups on its threads share a local array that is not named after the kernel. Each group here
; waits until a second one has written its own cell, and counts whether the cell has changed.
; RUN: %opt -passes=spirv-legalize-local-names -S %s | FileCheck %s
; DEFINE: %{run} = env POCL_CPU_MAX_CU_COUNT=2 spirv-legalize %s --run --global 64 --local 1 --arg 'u32[2]'
; RUN: %{run} | grep '= 64, 0$'
; RUN: %if pocl %{ %if backend %{ %{run} --no-workaround=local-names | grep '= 64, [1-9]' %} %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
@cell = internal addrspace(3) global i64 undef

; CHECK: store volatile i64 %id, ptr addrspace(3) @run.cell
define spir_kernel void @run(ptr addrspace(1) %counts) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  store volatile i64 %id, ptr addrspace(3) @cell
  %before = atomicrmw add ptr addrspace(1) %counts, i32 1 seq_cst
  br label %wait
wait:
  %started = atomicrmw max ptr addrspace(1) %counts, i32 1 seq_cst
  %alone = icmp eq i32 %started, 1
  br i1 %alone, label %wait, label %done
done:
  %seen = load volatile i64, ptr addrspace(3) @cell
  %changed = icmp ne i64 %seen, %id
  %number = zext i1 %changed to i32
  %changes = getelementptr i32, ptr addrspace(1) %counts, i64 1
  %earlier = atomicrmw add ptr addrspace(1) %changes, i32 %number seq_cst
  ret void
}
