; printf compiles in any function, and needs no extension.
; RUN: %if !llvm-23+ %{ %opt -passes=spirv-legalize-printf-calls -S %s | FileCheck %s %}
; RUN: spirv-legalize %s -o %t.spv && spirv-dis %t.spv | not grep OpExtension
; RUN: spirv-run %t.spv --global 1 --arg 'i64[1]=258' | FileCheck %s --check-prefix=PRINTS
; RUN: %if backend %{ %opt -passes=spirv-legalize %s | llc -filetype=obj -o %t.spv %}
; RUN: spirv-run %t.spv --global 1 --arg 'i64[1]=258' | FileCheck %s --check-prefix=PRINTS
; RUN: %if llvm-22 %{ %shows-fault tool --global 1 --arg 'i64[1]' %}
; SYMPTOM: SPV_EXT_relaxed_printf_string_address_space is required

; PRINTS:      258 is large
; PRINTS-NEXT: 201000000000000 102 2.5

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

@complaint = private addrspace(2) constant [11 x i8] c"%ld is %s\0A\00"
@large = private addrspace(2) constant [6 x i8] c"large\00"
@three = private addrspace(2) constant [14 x i8] c"%lx %lx %.1f\0A\00"
declare i32 @printf(ptr addrspace(2), ...)

; CHECK-LABEL: @complain(
; CHECK:         call spir_func i32 @legalize.printf({ i32 } zeroinitializer, i64 %x, i64 0)
define internal void @complain(i64 %x) noinline {
  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @complaint, i64 %x, ptr addrspace(2) @large)
  ret void
}

; The back end makes a function for the byte swap.
; CHECK-LABEL: @run(
; CHECK:         call spir_func i32 @legalize.printf({ i32 } { i32 1 }, i64 %swapped, i64 %x)
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = load i64, ptr addrspace(1) %io
  call void @complain(i64 %x)
  %swapped = call i64 @llvm.bswap.i64(i64 %x)
  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @three, i64 %swapped, i64 %x, double 2.5)
  ret void
}

define i64 @after([2 x i64] %pair) {
  %first = extractvalue [2 x i64] %pair, 0
  %sum = add i64 %first, 1
  ret i64 %sum
}

; CHECK-LABEL: define internal spir_func i32 @legalize.printf(
; CHECK:         @printf(ptr addrspace(2) @complaint, i64 %1, ptr addrspace(2) @large)
; CHECK:         @printf(ptr addrspace(2) @three, i64 %1, i64 %2, double 2.5
