; One run lists the problems that different steps find, each with the instruction as the user wrote it. What only a
; panic reads is no problem.
; RUN: %exits 1 spirv-legalize %s --emit=llvm 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=poison

target triple = "spirv64-unknown-unknown"

@handlers = internal constant [1 x ptr] [ptr @describe]

declare ptr @sbrk(i64)
declare spir_func void @_Z7barrierj(i32)
declare void @_ZN4core9panicking9panic_fmtE(ptr) noreturn

define internal void @describe() {
  call void asm "int3", ""()
  ret void
}

; CHECK: error: in function 'endless': 'endless' is recursive with no small bound, and waits for other work-items
define internal i32 @endless(i32 %x) {
  %y = call i32 @endless(i32 %x)
  call spir_func void @_Z7barrierj(i32 1)
  ret i32 %y
}

; CHECK:      error: in function 'others': 'sbrk' needs an operating system
; CHECK-NEXT:   %block = call ptr @sbrk(i64 8)
; CHECK:      error: in function 'others': an atomic operation on i128
; CHECK:      error: in function 'others': the intrinsic 'llvm.vscale.i32' has no form in SPIR-V
define spir_kernel void @others(ptr addrspace(1) %p, i32 %x) {
  %old = atomicrmw add ptr addrspace(1) %p, i128 1 monotonic
  %scale = call i32 @llvm.vscale.i32()
  %block = call ptr @sbrk(i64 8)
  %y = call i32 @endless(i32 %x)
  call void @_ZN4core9panicking9panic_fmtE(ptr @handlers)
  unreachable
}
