; An operation on a vector that SPIR-V lacks is done lane by lane.
; RUN: %opt -passes=spirv-legalize-half-vectors,spirv-legalize-reductions,spirv-legalize-lanes -S %s | FileCheck %s
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %a.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %a = load <5 x i32>, ptr addrspace(1) %a.at, align 8
  %b.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 3)
  %b = load <5 x i32>, ptr addrspace(1) %b.at, align 8

  ; CHECK-COUNT-5: = mul i32
  ; CHECK-COUNT-5: = icmp slt i32
  ; CHECK-COUNT-5: = select i1
  ; CHECK-COUNT-5: = call i32 @llvm.umax.i32(
  ; CHECK-COUNT-5: = sitofp i32
  ; CHECK-COUNT-5: = fneg float
  %product = mul <5 x i32> %a, %b
  %less = icmp slt <5 x i32> %a, %b
  %chosen = select <5 x i1> %less, <5 x i32> %product, <5 x i32> %a
  %most = call <5 x i32> @llvm.umax.v5i32(<5 x i32> %chosen, <5 x i32> %b)
  %reals = sitofp <5 x i32> %most to <5 x float>
  %negated = fneg <5 x float> %reals
  %negated.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  store <5 x float> %negated, ptr addrspace(1) %negated.to, align 8

  ; The length is legal, but the lanes are not.
  ; CHECK-COUNT-2: = call { i128, i1 } @llvm.sadd.with.overflow.i128(
  %c.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 6)
  %c = load <2 x i128>, ptr addrspace(1) %c.at, align 8
  %d.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  %d = load <2 x i128>, ptr addrspace(1) %d.at, align 8
  %checked = call { <2 x i128>, <2 x i1> } @llvm.sadd.with.overflow.v2i128(<2 x i128> %c, <2 x i128> %d)
  %sums = extractvalue { <2 x i128>, <2 x i1> } %checked, 0
  %flags = extractvalue { <2 x i128>, <2 x i1> } %checked, 1
  %sums.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 20)
  store <2 x i128> %sums, ptr addrspace(1) %sums.to, align 8
  %flags.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 24)
  store <2 x i1> %flags, ptr addrspace(1) %flags.to, align 8

  ; CHECK-COUNT-5: = icmp eq i32
  ; CHECK-NOT:     insertelement {{.*}} %lane
  %x = call i64 @get(ptr addrspace(1) %io, i32 14)
  %lane = urem i64 %x, 5
  %picked = extractelement <5 x i32> %a, i64 %lane
  %changed = insertelement <5 x i32> %b, i32 %picked, i64 %lane
  %changed.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 25)
  store <5 x i32> %changed, ptr addrspace(1) %changed.to, align 8

  ; CHECK-COUNT-2: = getelementptr i64, ptr addrspace(1) %a.at, i8 %
  %bytes.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 15)
  %bytes = load <2 x i8>, ptr addrspace(1) %bytes.at, align 8
  %indices = and <2 x i8> %bytes, <i8 7, i8 7>
  %pointers = getelementptr i64, ptr addrspace(1) %a.at, <2 x i8> %indices
  %bit = trunc i64 %x to i1
  %pointer = extractelement <2 x ptr addrspace(1)> %pointers, i1 %bit
  %gathered = load i64, ptr addrspace(1) %pointer
  call void @put(ptr addrspace(1) %io, i32 28, i64 %gathered)

  ; pocl converts no vector to or from half.
  ; CHECK-COUNT-2: = sitofp i8 %{{.*}} to half
  %halves = sitofp <2 x i8> %bytes to <2 x half>
  %halves.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 30)
  store <2 x half> %halves, ptr addrspace(1) %halves.to, align 8

  ; A legal vector stays one; only its index changes.
  ; CHECK: %kept = add <4 x i16>
  ; CHECK: extractelement <4 x i16> %kept, i32 %
  %shorts = bitcast i64 %x to <4 x i16>
  %kept = add <4 x i16> %shorts, <i16 1, i16 2, i16 3, i16 4>
  %two.bits = trunc i64 %gathered to i2
  %short = extractelement <4 x i16> %kept, i2 %two.bits
  %short.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 29)
  store i16 %short, ptr addrspace(1) %short.to, align 8

  ; A constant lane past the end is poison in the IR, but invalid in SPIR-V.
  ; CHECK: select i1 %never, i16 0, i16 %short
  %beyond = extractelement <4 x i16> %kept, i32 9
  %never = icmp ugt i64 %lane, 4
  %safe = select i1 %never, i16 %beyond, i16 %short
  %safe.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 31)
  store i16 %safe, ptr addrspace(1) %safe.to, align 8
  ret void
}
