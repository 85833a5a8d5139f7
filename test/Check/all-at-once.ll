; One run lists the problems that different phases find, each with the instruction as the user wrote it. What only a
; panic reads is no problem.
; RUN: %exits 1 spirv-legalize %s --emit=llvm 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=poison

target triple = "spirv64-unknown-unknown"

@text = internal constant [3 x i8] c"hi\00"
@handlers = internal constant [1 x ptr] [ptr @describe]
; CHECK: error: in global 'distance': the initializer computes with an address
@distance = addrspace(1) constant i32 ptrtoint (ptr @text to i32)

declare void @elsewhere(ptr)
declare void @_ZN4core9panicking9panic_fmtE(ptr) noreturn

define internal void @describe() {
  ret void
}

define internal i32 @endless(i32 %x) {
  %y = call i32 @endless(i32 %x)
  ret i32 %y
}

; CHECK:      error: in function 'recursive': 'endless' is recursive
; CHECK-NEXT:   %y = call i32 @endless(i32 %x)
define spir_kernel void @recursive(i32 %x) {
  %y = call i32 @endless(i32 %x)
  ret void
}

; CHECK:      error: in function 'others': an atomic operation on i128
; CHECK:      error: in function 'others': a pointer that may lead to a global is passed as a private one
; CHECK-NEXT:   call void @elsewhere(ptr @text)
; CHECK:      error: in function 'others': the intrinsic 'llvm.vscale.i32' has no form in SPIR-V
define spir_kernel void @others(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i128 1 monotonic
  call void @elsewhere(ptr @text)
  %scale = call i32 @llvm.vscale.i32()
  call void @_ZN4core9panicking9panic_fmtE(ptr @handlers)
  unreachable
}
