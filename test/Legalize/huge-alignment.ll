; opt gives an access through null an alignment that does not fit in a SPIR-V word.
; RUN: spirv-legalize %s --check --global 1 --arg 'u32[]=3'

target triple = "spirv64-unknown-unknown"

define spir_kernel void @run(ptr addrspace(1) %p) {
entry:
  %x = load i32, ptr addrspace(1) %p
  %bad = icmp eq i32 %x, 0
  br i1 %bad, label %crash, label %go
crash:
  store volatile i32 1, ptr addrspace(1) null, align 4294967296
  br label %go
go:
  store i32 7, ptr addrspace(1) %p
  ret void
}
