; The optimizer leaves lifetime markers on poison behind a variable that it has removed. The translator aborts on them.
; REQUIRES: llvm-22+
; RUN: %opt -passes=spirv-legalize-hints -S %s | FileCheck %s
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[1]' | grep '= 7$'

target triple = "spirv64-unknown-unknown"

; CHECK:      @run(
; CHECK-NEXT:   store
; CHECK-NEXT:   ret
define spir_kernel void @run(ptr addrspace(1) %p) {
  call void @llvm.lifetime.start.p0(ptr poison)
  store i32 7, ptr addrspace(1) %p
  call void @llvm.lifetime.end.p0(ptr poison)
  ret void
}
