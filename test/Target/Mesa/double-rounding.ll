; llvmpipe rounds doubles wrongly on a processor without AVX-512, except by floor and ceil.
; RUN: %opt -passes=spirv-legalize-double-rounding -S %s | FileCheck %s --implicit-check-not='call {{.*}}modf'
; RUN: %check
; RUN: %if mesa %{ grep -q avx512f /proc/cpuinfo || %shows-fault tool %}
; SYMPTOM: [8] host 14013870030184730624, device 14013870030184731648

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func double @_Z4modfdPU3AS1d(double, ptr addrspace(1))
declare spir_func double @_Z4rintd(double)

; CHECK: [[OWN:%.*]] = call <2 x double> @llvm.roundeven.v2f64({{.*}} !legalize.guarded
; CHECK: call <2 x double> @llvm.floor.v2f64(
; CHECK: [[NOT_MESA:%.*]] = call i1 @legalize.null.is.zero()
; CHECK: select i1 [[NOT_MESA]], <2 x double> [[OWN]],
define spir_kernel void @run(ptr addrspace(1) %io) {
  ; Quarters, large and small, so that many are ties.
  %word = call i64 @get(ptr addrspace(1) %io, i32 0)
  %amount = and i64 %word, 63
  %quarters = ashr i64 %word, %amount
  %number = sitofp i64 %quarters to double
  %x = fmul double %number, 0.25
  %pair = insertelement <2 x double> <double 0.0, double 0xFFF0000000000000>, double %x, i32 0

  %even = call <2 x double> @llvm.roundeven.v2f64(<2 x double> %pair)
  %even.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store <2 x double> %even, ptr addrspace(1) %even.to
  %away = call <2 x double> @llvm.round.v2f64(<2 x double> %pair)
  %away.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store <2 x double> %away, ptr addrspace(1) %away.to
  %cut = call <2 x double> @llvm.trunc.v2f64(<2 x double> %pair)
  %cut.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store <2 x double> %cut, ptr addrspace(1) %cut.to
  %nearest = call spir_func double @_Z4rintd(double %x)
  %nearest.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store double %nearest, ptr addrspace(1) %nearest.to
  %whole.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 15)
  %part = call spir_func double @_Z4modfdPU3AS1d(double %x, ptr addrspace(1) %whole.to)
  %part.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  store double %part, ptr addrspace(1) %part.to
  ret void
}

declare <2 x double> @llvm.roundeven.v2f64(<2 x double>)
declare <2 x double> @llvm.round.v2f64(<2 x double>)
declare <2 x double> @llvm.trunc.v2f64(<2 x double>)
