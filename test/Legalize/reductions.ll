; A reduction joins the lanes one by one, unless it is of legal integers.
; RUN: %opt -passes=spirv-legalize-half-vectors,spirv-legalize-reductions,spirv-legalize-lanes -S %s | FileCheck %s --implicit-check-not='call {{.*}}vector.reduce'
; RUN: %check
; Mesa's compiler for Apple's GPUs cannot pack four shorts into a long.
; UNSUPPORTED: apple

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  ; CHECK-COUNT-2: = add i72
  ; CHECK-COUNT-2: = mul i72
  ; CHECK-COUNT-2: = call i72 @llvm.smax.i72(
  ; CHECK-COUNT-2: = call i72 @llvm.umin.i72(
  %wide.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %wide = load <3 x i72>, ptr addrspace(1) %wide.at, align 8
  %sum = call i72 @llvm.vector.reduce.add.v3i72(<3 x i72> %wide)
  %sum.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i72 %sum, ptr addrspace(1) %sum.to, align 8
  %product = call i72 @llvm.vector.reduce.mul.v3i72(<3 x i72> %wide)
  %product.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i72 %product, ptr addrspace(1) %product.to, align 8
  %most = call i72 @llvm.vector.reduce.smax.v3i72(<3 x i72> %wide)
  %most.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i72 %most, ptr addrspace(1) %most.to, align 8
  %least = call i72 @llvm.vector.reduce.umin.v3i72(<3 x i72> %wide)
  %least.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store i72 %least, ptr addrspace(1) %least.to, align 8

  ; CHECK: call i16 @llvm.vector.reduce.xor.v4i16(
  %shorts.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 4)
  %shorts = load <4 x i16>, ptr addrspace(1) %shorts.at, align 8
  %legal = call i16 @llvm.vector.reduce.xor.v4i16(<4 x i16> %shorts)
  %legal.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  store i16 %legal, ptr addrspace(1) %legal.to, align 8

  ; CHECK-COUNT-3: = or i1
  ; CHECK-COUNT-3: = and i1
  %signs = icmp slt <4 x i16> %shorts, zeroinitializer
  %any = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %signs)
  %any.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 17)
  store i1 %any, ptr addrspace(1) %any.to, align 8
  %all = call i1 @llvm.vector.reduce.and.v4i1(<4 x i1> %signs)
  %all.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 18)
  store i1 %all, ptr addrspace(1) %all.to, align 8

  ; The start is so large that another order would round otherwise.
  ; CHECK:         = fadd float {{0x41A0000000000000|f0x4D000000}},
  ; CHECK-COUNT-3: = fadd float
  ; CHECK-COUNT-3: = call float @llvm.maxnum.f32(
  %reals = sitofp <4 x i16> %shorts to <4 x float>
  %ordered = call float @llvm.vector.reduce.fadd.v4f32(float 0x41A0000000000000, <4 x float> %reals)
  %ordered.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 19)
  store float %ordered, ptr addrspace(1) %ordered.to, align 8
  %greatest = call float @llvm.vector.reduce.fmax.v4f32(<4 x float> %reals)
  %greatest.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 20)
  store float %greatest, ptr addrspace(1) %greatest.to, align 8
  ret void
}
