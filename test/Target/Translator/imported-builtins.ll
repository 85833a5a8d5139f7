; Unless the module says that it is from OpenCL C, the translator leaves mul_hi as an import, which Mesa cannot resolve.
; RUN: spirv-legalize %square --run %gives-square
; RUN: %if translator %{ spirv-legalize %s --emit=spirv-asm | grep 'OpExtInst .* u_mul_hi' %}
; RUN: %if translator %{ spirv-legalize %s --emit=spirv-asm --driver=none --no-workaround=imported-builtins | grep 'mul_hi.* Import' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z6mul_himm(i64, i64)

define spir_kernel void @run(ptr addrspace(1) %p) {
  %x = load i64, ptr addrspace(1) %p
  %high = call spir_func i64 @_Z6mul_himm(i64 %x, i64 %x)
  store i64 %high, ptr addrspace(1) %p
  ret void
}

; A linked module has a language for each input, of which the translator reads the first.
; RUN: %opt -passes=spirv-legalize-imported-builtins -S %s | FileCheck %s
; CHECK: !spirv.Source = !{[[C:![0-9]+]]}
; CHECK: [[C]] = !{i32 3, i32 200000}
!spirv.Source = !{!0, !1}
!0 = !{i32 4, i32 100000}
!1 = !{i32 3, i32 200000}
