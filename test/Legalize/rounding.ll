; Rounding to an integer is a rounding and a conversion that makes no poison.
; The host run lacks these intrinsics, so the results are spelled out.
; RUN: %opt -passes=spirv-legalize-float-intrinsics -S %s | FileCheck %s --implicit-check-not='call {{.*}}@llvm.l'
; RUN: spirv-legalize %s --run --global 4 --arg 'f64[]=2.5,-2.5,3.5,-0.25' --arg 'i64[4]' --arg 'i64[4]' \
; RUN:   | FileCheck %s --check-prefix=RESULT
; It names no driver, and so meets the fault `double-zeros`.
; UNSUPPORTED: zink, nvidia

; RESULT:      3, -3, 4, 0{{$}}
; RESULT-NEXT: 2, -2, 4, 0{{$}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %reals, ptr addrspace(1) %ties.away, ptr addrspace(1) %ties.even) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %real.at = getelementptr double, ptr addrspace(1) %reals, i64 %id
  %real = load double, ptr addrspace(1) %real.at

  ; CHECK:      [[ROUND:%.*]] = call double @llvm.round.f64(double %real)
  ; CHECK:      [[FITTING:%.*]] = select i1 {{.*}}, double [[ROUND]], double 0
  ; CHECK-NEXT: fptosi double [[FITTING]] to i64
  %away = call i64 @llvm.lround.i64.f64(double %real)
  %away.to = getelementptr i64, ptr addrspace(1) %ties.away, i64 %id
  store i64 %away, ptr addrspace(1) %away.to

  ; CHECK: call double @llvm.rint.f64(double %real)
  %even = call i64 @llvm.llrint.i64.f64(double %real)
  %even.to = getelementptr i64, ptr addrspace(1) %ties.even, i64 %id
  store i64 %even, ptr addrspace(1) %even.to
  ret void
}
