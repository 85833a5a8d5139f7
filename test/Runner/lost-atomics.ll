; A module that has lost its atomics is reported, although one work-item cannot race.
; RUN: spirv-legalize %s --check --global 1 --arg 'i32[1]' | grep ^match
; RUN: sed 's/^  atomicrmw.*/  store i32 1, ptr addrspace(1) %count/' %s | spirv-legalize - -o %t.spv
; RUN: %exits 1 spirv-legalize %s --check --against %t.spv --global 1 --arg 'i32[1]' | grep 'the module has no atomic operation'

; An update of the item's own stack need not stay atomic.
; RUN: sed 's/ptr addrspace(1) %count, i32 1/ptr %own, i32 1/' %s | spirv-legalize - --check --global 1 --arg 'i32[1]' | grep ^match

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %count) {
  %own = alloca i32
  atomicrmw add ptr addrspace(1) %count, i32 1 monotonic
  ret void
}
