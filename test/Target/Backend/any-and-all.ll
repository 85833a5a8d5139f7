; OpenCL's any and all test the top bit of each lane. The back end makes an invalid module of them.
; RUN: %opt -passes=spirv-legalize-hints,spirv-legalize-size-types,spirv-legalize-any-and-all,spirv-legalize-unmangled-builtins -S %s | FileCheck %s --implicit-check-not='call {{.*}}@_Z3a'
; RUN: %check
; RUN: %if llvm-22+ %{ %shows-fault tool %}
; SYMPTOM: {{Expected operand to be vector bool: Any|the SPIR-V back end stopped: Segmentation fault}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i32 @_Z3anyDv4_s(<4 x i16>)
declare spir_func i32 @_Z3allDv2_l(<2 x i64>)
declare spir_func i32 @_Z3anyc(i8)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  ; CHECK:      [[JOINED:%.*]] = call i16 @llvm.vector.reduce.or.v4i16(
  ; CHECK-NEXT: icmp slt i16 [[JOINED]], 0
  %shorts.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %shorts = load <4 x i16>, ptr addrspace(1) %shorts.at, align 8
  %any = call spir_func i32 @_Z3anyDv4_s(<4 x i16> %shorts)
  %any.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i32 %any, ptr addrspace(1) %any.to, align 8
  ; CHECK: call i64 @llvm.vector.reduce.and.v2i64(
  %longs.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %longs = load <2 x i64>, ptr addrspace(1) %longs.at, align 8
  %all = call spir_func i32 @_Z3allDv2_l(<2 x i64> %longs)
  %all.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store i32 %all, ptr addrspace(1) %all.to, align 8
  ; CHECK: icmp slt i8 %byte, 0
  %byte.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 4)
  %byte = load i8, ptr addrspace(1) %byte.at, align 8
  %one = call spir_func i32 @_Z3anyc(i8 %byte)
  %one.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i32 %one, ptr addrspace(1) %one.to, align 8
  ret void
}
