; A bitcast regroups bits, lowest first, among limbs, lanes, floats and bools.
; RUN: %opt -passes=spirv-legalize-half-vectors,spirv-legalize-reductions,spirv-legalize-lanes,spirv-legalize-types -S %s \
; RUN:   | FileCheck %s --implicit-check-not='bitcast {{.*}}{{i1>|i128|i24|i48}}'
; RUN: %check
; RUN: %check --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL:   define i8 @to_mask(<4 x i1> %lanes)
; CHECK-COUNT-4:   extractelement <4 x i1> %lanes
; CHECK:           shl i8 %{{.*}}, 3
define i4 @to_mask(<4 x i1> %lanes) {
  %mask = bitcast <4 x i1> %lanes to i4
  ret i4 %mask
}

; CHECK-LABEL:   define <2 x double> @to_doubles([2 x i64] %number)
; CHECK-COUNT-2:   bitcast i64 %{{.*}} to double
define <2 x double> @to_doubles(i128 %number) {
  %doubles = bitcast i128 %number to <2 x double>
  ret <2 x double> %doubles
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %wide.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %wide = load i128, ptr addrspace(1) %wide.at, align 8

  %shorts = bitcast i64 %x to <4 x i16>
  %signs = icmp slt <4 x i16> %shorts, zeroinitializer
  %mask = call i4 @to_mask(<4 x i1> %signs)
  %mask.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i4 %mask, ptr addrspace(1) %mask.to, align 8
  %byte = trunc i64 %x to i8
  %bools = bitcast i8 %byte to <8 x i1>
  %spread = sext <8 x i1> %bools to <8 x i8>
  %spread.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store <8 x i8> %spread, ptr addrspace(1) %spread.to, align 8
  %many = bitcast i64 %x to <64 x i1>
  %last = extractelement <64 x i1> %many, i32 63
  %last.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i1 %last, ptr addrspace(1) %last.to, align 8

  %doubles = call <2 x double> @to_doubles(i128 %wide)
  %doubles.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store <2 x double> %doubles, ptr addrspace(1) %doubles.to, align 8
  %floats = bitcast <2 x double> %doubles to <4 x float>
  %turned = shufflevector <4 x float> %floats, <4 x float> poison, <3 x i32> <i32 3, i32 0, i32 1>
  %three = bitcast <3 x float> %turned to i96
  %three.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 13)
  store i96 %three, ptr addrspace(1) %three.to, align 8

  ; Lanes straddle limbs, and the padding of each is dirty.
  %odd = trunc i128 %wide to i120
  %five = bitcast i120 %odd to <5 x i24>
  %inverted = xor <5 x i24> %five, <i24 -1, i24 0, i24 -1, i24 0, i24 -1>
  %others = bitcast <5 x i24> %inverted to <3 x i40>
  %middle = extractelement <3 x i40> %others, i32 1
  %middle.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 15)
  store i40 %middle, ptr addrspace(1) %middle.to, align 8
  %whole = bitcast <3 x i40> %others to i120
  %whole.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  store i120 %whole, ptr addrspace(1) %whole.to, align 8

  %i24 = trunc i64 %x to i24
  %color = bitcast i24 %i24 to <3 x i8>
  %color.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 18)
  store <3 x i8> %color, ptr addrspace(1) %color.to, align 8
  %one = bitcast i64 %x to <1 x double>
  %halves = bitcast <1 x double> %one to <4 x half>
  %halves.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 19)
  store <4 x half> %halves, ptr addrspace(1) %halves.to, align 8
  ret void
}
