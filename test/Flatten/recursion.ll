; OpenCL forbids recursion. Where the arguments bound its depth, each level gets a copy of the function.
; RUN: %opt -passes=spirv-legalize-recursive-calls,spirv-legalize-dead-code -S %s \
; RUN:   | FileCheck %s --implicit-check-not='@{{power|absolute}}(' --implicit-check-not='call void @llvm.assume'
; RUN: %opt -passes='spirv-legalize-recursive-calls<ext=SPV_INTEL_function_pointers>,spirv-legalize-dead-code<ext=SPV_INTEL_function_pointers>' -S %s \
; RUN:   | FileCheck %s --check-prefix=KEPT
; RUN: %check

; KEPT: %rest = call i64 @power(

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

define internal i64 @power(i64 %x, i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %one, label %more
one:
  ret i64 1
more:
  %less = sub i32 %n, 1
  %rest = call i64 @power(i64 %x, i32 %less)
  %product = mul i64 %rest, %x
  %next = add i64 %product, 1
  ret i64 %next
}

; The branch bounds the argument of the inner call, as in Julia's powermod with a negative exponent.
define internal i64 @absolute(i64 %x) {
  %negative = icmp slt i64 %x, 0
  br i1 %negative, label %flip, label %keep
flip:
  %inverse = xor i64 %x, -1
  %positive = and i64 %inverse, 9223372036854775807
  %flipped = call i64 @absolute(i64 %positive)
  %half = lshr i64 %flipped, 1
  ret i64 %half
keep:
  ret i64 %x
}

; A tail call becomes a loop.
; CHECK-LABEL: define internal i64 @gcd(
; CHECK-NOT:     call
; CHECK:         ret
define internal i64 @gcd(i64 %a, i64 %b) {
  %done = icmp eq i64 %b, 0
  br i1 %done, label %end, label %more
more:
  %rest = urem i64 %a, %b
  %result = call i64 @gcd(i64 %b, i64 %rest)
  ret i64 %result
end:
  ret i64 %a
}

; CHECK-LABEL:   define spir_kernel void @run(
; CHECK:           call i64 @power.{{[0-9]+}}(
; CHECK:           call i64 @absolute.{{[0-9]+}}(
; CHECK-COUNT-4: define internal i64 @power.
; CHECK-NOT:     define internal i64 @power.
; CHECK-COUNT-2: define internal i64 @absolute.
; CHECK-NOT:     define
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %y = call i64 @get(ptr addrspace(1) %io, i32 1)
  %short = trunc i64 %y to i32
  %n = and i32 %short, 3
  %power = call i64 @power(i64 %x, i32 %n)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %power)
  %absolute = call i64 @absolute(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 9, i64 %absolute)
  %divisor = call i64 @gcd(i64 %x, i64 %y)
  call void @put(ptr addrspace(1) %io, i32 10, i64 %divisor)
  ret void
}
