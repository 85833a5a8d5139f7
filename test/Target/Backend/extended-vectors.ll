; The back end cannot select zext(sext X) of a vector.
; RUN: %opt -passes=spirv-legalize-extended-truncs -S %s | FileCheck %s
; RUN: spirv-legalize %s --check --global 1 --arg 'u32[4]=random'
; RUN: %if llvm-22+ %{ %exits 3 spirv-legalize %s -o %t --no-workaround=extended-truncs 2>&1 | grep 'G_AND\|OpSConvert' %}

target triple = "spirv64-unknown-unknown"

; CHECK:      [[WIDE:%.*]] = sext <4 x i8> %x to <4 x i32>
; CHECK-NEXT: and <4 x i32> [[WIDE]],
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = load <4 x i8>, ptr addrspace(1) %io
  %signed = sext <4 x i8> %x to <4 x i16>
  %wide = zext <4 x i16> %signed to <4 x i32>
  store <4 x i32> %wide, ptr addrspace(1) %io
  ret void
}
