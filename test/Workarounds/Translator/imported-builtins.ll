; Unless the module says that it is from OpenCL C, the translator leaves mul_hi as an import, which Mesa cannot resolve.
; RUN: %opt -passes=spirv-legalize-imported-builtins -S %s | grep '^!spirv.Source'
; RUN: spirv-legalize %square --run %gives-square
; RUN: %if translator %{ spirv-legalize %s --emit=spirv-asm | grep 'OpExtInst .* u_mul_hi' %}
; RUN: %if translator %{ spirv-legalize %s --emit=spirv-asm --no-workaround=imported-builtins | grep 'mul_hi.* Import' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z6mul_himm(i64, i64)

define spir_kernel void @run(ptr addrspace(1) %p) {
  %x = load i64, ptr addrspace(1) %p
  %high = call spir_func i64 @_Z6mul_himm(i64 %x, i64 %x)
  store i64 %high, ptr addrspace(1) %p
  ret void
}
