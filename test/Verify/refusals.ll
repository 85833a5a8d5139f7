; One run lists every problem, with its function, its instruction and what to do.
; RUN: rm -f %t && %exits 1 spirv-legalize %s -o %t 2>&1 | FileCheck %s --implicit-check-not=unused
; RUN: test ! -e %t
; RUN: %exits 1 %opt -passes=spirv-legalize -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=unused

target triple = "spirv64-unknown-unknown"

; CHECK: in global 'counter': a thread-local variable cannot be expressed
@counter = thread_local addrspace(1) global i32 0

; CHECK:      in function 'atomic': an atomic operation on i128 cannot be split
; CHECK-NEXT:   %old = atomicrmw add ptr addrspace(1) %p, i128 1 monotonic
; CHECK-NEXT: note: use a 64-bit value, or guard the value with a lock
define spir_kernel void @atomic(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i128 1 monotonic
  ret void
}

; CHECK: in function 'wide': the width of i4097 is above the limit of 4096 bits
define spir_kernel void @wide(ptr addrspace(1) %p) {
  store i4097 1, ptr addrspace(1) %p
  ret void
}

; CHECK: in function 'stack': a variable-size alloca needs the heap, which only a module with a kernel has
define spir_kernel void @stack(i32 %count) {
  %array = alloca i32, i32 %count
  ret void
}

; CHECK: in function 'assembly': inline assembly cannot be expressed
define spir_kernel void @assembly() {
  call void asm sideeffect "nop", ""()
  ret void
}

; CHECK: in function 'floats': ppc_fp128 is a type that SPIR-V lacks
; CHECK: in function 'floats': 'exp' has no form for the emulated type fp128
define spir_kernel void @floats(ptr addrspace(1) %p, fp128 %quad) {
  %pair = load volatile ppc_fp128, ptr addrspace(1) %p
  %power = call fp128 @llvm.exp.f128(fp128 %quad)
  ret void
}

; CHECK: in function 'mismatched': the call does not match the signature of 'elsewhere'
declare void @elsewhere(i32)
define spir_func void @mismatched() {
  call void @elsewhere(float 1.0)
  ret void
}

; CHECK: in function 'foreign': the intrinsic 'llvm.x86.rdtsc' has no form in SPIR-V
; CHECK: in function 'foreign': the builtin '_Z13convert_floato' is called with a type that no device has
declare i64 @llvm.x86.rdtsc()
declare spir_func float @_Z13convert_floato(i128)
define spir_kernel void @foreign() {
  %time = call i64 @llvm.x86.rdtsc()
  %float = call spir_func float @_Z13convert_floato(i128 1)
  ret void
}

; Nothing reaches this one.
define internal spir_func ppc_fp128 @unused(ppc_fp128 %x) {
  ret ppc_fp128 %x
}
