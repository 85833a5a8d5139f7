; SPIR-V's bool has logic, but no arithmetic and no order.
; RUN: %opt -passes=spirv-legalize-booleans -S %s \
; RUN:   | FileCheck %s --implicit-check-not='= {{add|sub|mul|udiv|srem|shl|ashr|sitofp|icmp [us][lg].}} {{(<4 x )?}}i1'
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %y = call i64 @get(ptr addrspace(1) %io, i32 1)
  %a = trunc i64 %x to i1
  %b = trunc i64 %y to i1

  ; CHECK: xor i1 %a, %b
  %sum = add i1 %a, %b
  %sum.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i1 %sum, ptr addrspace(1) %sum.to, align 8
  ; CHECK: and i1 %a, %b
  %product = mul i1 %a, %b
  %product.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store i1 %product, ptr addrspace(1) %product.to, align 8
  ; CHECK: store i1 %a,
  %quotient = udiv i1 %a, true
  %shifted = ashr i1 %quotient, false
  %shifted.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i1 %shifted, ptr addrspace(1) %shifted.to, align 8
  ; CHECK: store i1 false,
  %remainder = urem i1 %a, true
  %remainder.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store i1 %remainder, ptr addrspace(1) %remainder.to, align 8

  ; CHECK:      [[NOT:%.*]] = xor i1 %a, true
  ; CHECK-NEXT: and i1 [[NOT]], %b
  %ult = icmp ult i1 %a, %b
  %ult.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i1 %ult, ptr addrspace(1) %ult.to, align 8
  %uge = icmp uge i1 %a, %b
  %uge.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 13)
  store i1 %uge, ptr addrspace(1) %uge.to, align 8
  ; As a signed number, true is -1.
  ; CHECK:      [[NOT:%.*]] = xor i1 %b, true
  ; CHECK:      and i1 %{{.*}}, %a
  %slt = icmp slt i1 %a, %b
  %slt.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store i1 %slt, ptr addrspace(1) %slt.to, align 8
  %sge = icmp sge i1 %a, %b
  %sge.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 15)
  store i1 %sge, ptr addrspace(1) %sge.to, align 8

  ; CHECK: select i1 %a, float -1.0{{.*}}, float 0.0
  %real = sitofp i1 %a to float
  %real.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  store float %real, ptr addrspace(1) %real.to, align 8
  ; CHECK: fptosi float %{{.*}} to i8
  %back = fptosi float %real to i1
  %back.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 17)
  store i1 %back, ptr addrspace(1) %back.to, align 8

  ; CHECK: and <4 x i16> %left,
  %left = bitcast i64 %x to <4 x i16>
  %right = bitcast i64 %y to <4 x i16>
  %v = trunc <4 x i16> %left to <4 x i1>
  %w = trunc <4 x i16> %right to <4 x i1>
  ; CHECK: xor <4 x i1>
  %differences = sub <4 x i1> %v, %w
  %order = icmp sle <4 x i1> %differences, %w
  %reals = sitofp <4 x i1> %order to <4 x float>
  %reals.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 18)
  store <4 x float> %reals, ptr addrspace(1) %reals.to, align 8
  ret void
}
