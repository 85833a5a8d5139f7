; An atomic access stays atomic, and its order covers local and global memory (0x300). One on the stack is plain.
; RUN: spirv-legalize %s --emit=spirv-asm | FileCheck %s --implicit-check-not=OpAtomic
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[]=41' | grep '= 42$'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: OpAtomicLoad %uint {{%[^ ]+}} %uint_1 %uint_770
; CHECK: OpMemoryBarrier %uint_2 %uint_776
; CHECK: OpAtomicStore {{%[^ ]+}} %uint_1 %uint_772
define spir_kernel void @run(ptr addrspace(1) %io) {
  %own = alloca i32
  %x = load atomic i32, ptr addrspace(1) %io syncscope("device") acquire, align 4
  store i32 %x, ptr %own
  atomicrmw add ptr %own, i32 1 seq_cst
  fence syncscope("workgroup") acq_rel
  %y = load i32, ptr %own
  store atomic i32 %y, ptr addrspace(1) %io syncscope("device") release, align 4
  ret void
}
