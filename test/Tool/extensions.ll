; An extension that is enabled is used; otherwise its construct is lowered.
; RUN: spirv-legalize %s --emit=spirv-asm | FileCheck %s --check-prefix=LOWERED --implicit-check-not=OpExtension
; RUN: spirv-legalize %s --emit=spirv-asm --spirv-ext=+SPV_EXT_shader_atomic_float_add,+SPV_KHR_bit_instructions \
; RUN:   | FileCheck %s
; RUN: spirv-legalize %s --emit=llvm --spirv-ext=+all,-SPV_KHR_bit_instructions \
; RUN:   | FileCheck %s --check-prefix=ALL-BUT --implicit-check-not=bitreverse

; LOWERED: OpAtomicCompareExchange
; CHECK:   OpAtomicFAddEXT
; CHECK:   OpBitReverse
; ALL-BUT: call {{.*}}__spirv_AtomicFAddEXT

target triple = "spirv64-unknown-unknown"

declare i32 @llvm.bitreverse.i32(i32)

define spir_kernel void @both(ptr addrspace(1) %sum, ptr addrspace(1) %out, i32 %x) {
  %old = atomicrmw fadd ptr addrspace(1) %sum, float 1.0 monotonic
  %reversed = call i32 @llvm.bitreverse.i32(i32 %x)
  store i32 %reversed, ptr addrspace(1) %out
  ret void
}
