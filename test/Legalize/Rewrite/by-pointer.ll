; What byval and sret point to becomes storage of the same size and alignment.
; RUN: %opt -passes=spirv-legalize-offsets,spirv-legalize-large-alignments -S %s | FileCheck %s
; RUN: spirv-legalize %s --check --global 1 --arg 'u64[8]=random' --arg '{u16=1,u16=2,u16=3}' --arg i128=-5

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: define internal void @scale(ptr sret([3 x i64]) align 8 %result, ptr byval([2 x i64]) align 16 %number)
define internal void @scale(ptr sret({ i24, i128 }) %result, ptr byval(i128) align 16 %number) noinline {
  %old = load i128, ptr %number
  %new = mul i128 %old, 1000003
  ; This changes only the callee's copy.
  store volatile i128 %new, ptr %number
  %pair = insertvalue { i24, i128 } { i24 -1, i128 0 }, i128 %new, 1
  store { i24, i128 } %pair, ptr %result
  ret void
}

; Intel's runtime takes an array by value only inside a struct.
; CHECK: define spir_kernel void @run(ptr addrspace(1) %out, ptr byval({ [3 x i16] }) align 2 %array, ptr byval({ [2 x i64] }) align 8 %given)
; CHECK:   call void @scale(ptr sret([3 x i64]) align 8 %result, ptr byval([2 x i64]) align 16 %number)
define spir_kernel void @run(ptr addrspace(1) %out, ptr byval([3 x i16]) %array, ptr byval(i128) align 8 %given) {
  %result = alloca { i24, i128 }, align 8
  %number = alloca i128, align 16
  %value = load i128, ptr %given, align 8
  store i128 %value, ptr %number
  call void @scale(ptr sret({ i24, i128 }) %result, ptr byval(i128) align 16 %number)
  %pair = load { i24, i128 }, ptr %result
  store { i24, i128 } %pair, ptr addrspace(1) %out
  %after = load i128, ptr %number
  %after.to = getelementptr i64, ptr addrspace(1) %out, i32 4
  store i128 %after, ptr addrspace(1) %after.to
  %shorts = load [3 x i16], ptr %array
  %shorts.to = getelementptr i64, ptr addrspace(1) %out, i32 6
  store [3 x i16] %shorts, ptr addrspace(1) %shorts.to
  ret void
}
