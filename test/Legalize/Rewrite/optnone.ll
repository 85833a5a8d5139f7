; A function that must not be optimized is legalized all the same, and keeps its attributes.
; RUN: %opt -passes='spirv-legalize<driver=pocl>' -S %s | FileCheck %s --implicit-check-not='{{[ (]i(24|128)[ ,]}}'
; RUN: %opt -passes='spirv-legalize<driver=pocl>' -opt-bisect-limit=0 -S %s | FileCheck %s
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK: define internal [2 x i64] @scale({{.*}} %x, i32 %factor) #[[#UNOPTIMIZED:]]
; CHECK:   %x.addr = alloca [2 x i64], align 8
define internal i128 @scale(i128 %x, i24 %factor) noinline optnone {
  %x.addr = alloca i128, align 8
  %factor.addr = alloca i24, align 4
  store i128 %x, ptr %x.addr
  store i24 %factor, ptr %factor.addr
  %left = load i128, ptr %x.addr
  %short = load i24, ptr %factor.addr
  %right = sext i24 %short to i128
  %product = mul i128 %left, %right
  ret i128 %product
}

; CHECK: define spir_kernel void @run(ptr addrspace(1) %io) #[[#UNOPTIMIZED]]
define spir_kernel void @run(ptr addrspace(1) %io) noinline optnone {
  %x.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %x = load i128, ptr addrspace(1) %x.at, align 8
  %factor.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %factor = load i24, ptr addrspace(1) %factor.at, align 8
  %product = call i128 @scale(i128 %x, i24 %factor)
  %product.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %product, ptr addrspace(1) %product.to, align 8
  ret void
}

; CHECK: attributes #[[#UNOPTIMIZED]] = { noinline optnone }
