; Each kernel gets its own copy of a local array, named after it and filled from its initializer.
; RUN: %opt -passes=spirv-legalize-local-initializers,spirv-legalize-local-names -S %s \
; RUN:   | FileCheck %s --implicit-check-not=@tile --implicit-check-not=@publish
; RUN: %check --kernel run
; RUN: %check --kernel other --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

; CHECK-DAG: @run.tile = internal addrspace(3) global [16 x i128] undef
; CHECK-DAG: @other.tile = internal addrspace(3) global [16 x i128] undef
; CHECK-DAG: @run.named = internal addrspace(3) global i64 undef
; CHECK-DAG: @run.zeros = internal addrspace(3) global [300 x i64] undef
; CHECK-DAG: @run.primes = internal addrspace(3) global [2 x i64] undef, align 8
; CHECK-DAG: @legalize.initial = internal addrspace(2) constant [4 x i24] [i24 101, i24 103, i24 107, i24 -109]
@tile = internal addrspace(3) global [16 x i128] undef
@run.named = internal addrspace(3) global i64 undef
@zeros = internal addrspace(3) global [300 x i64] zeroinitializer
@primes = internal addrspace(3) global [4 x i24] [i24 101, i24 103, i24 107, i24 -109]

define internal i128 @publish(i128 %value) noinline convergent {
  %lane = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i128, ptr addrspace(3) @tile, i64 %lane
  store i128 %value, ptr addrspace(3) %own
  call spir_func void @_Z7barrierj(i32 1)
  %fourth = load i128, ptr addrspace(3) getelementptr ([16 x i128], ptr addrspace(3) @tile, i64 0, i64 3)
  ret i128 %fourth
}

; CHECK-LABEL: define spir_kernel void @run(
; CHECK:         [[AT:%.*]] = phi i32
; CHECK-NEXT:    [[WORD:%.*]] = getelementptr inbounds i64, ptr addrspace(3) @run.zeros, i32 [[AT]]
; CHECK-NEXT:    store i64 0, ptr addrspace(3) [[WORD]]
; CHECK-NEXT:    [[NEXT:%.*]] = add i32 [[AT]], %
; CHECK-NEXT:    icmp ult i32 [[NEXT]], 300
; CHECK:         getelementptr inbounds i64, ptr addrspace(2) @legalize.initial
; CHECK:         getelementptr inbounds i64, ptr addrspace(3) @run.primes
; CHECK:         call spir_func void @_Z7barrierj(i32 1)
; CHECK:         store i128 %x
; CHECK:         load i128, {{.*}} @run.tile
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %x = load i128, ptr addrspace(1) %x.at, align 8
  %fourth = call i128 @publish(i128 %x)
  %fourth.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %fourth, ptr addrspace(1) %fourth.to, align 8
  %lane = call spir_func i64 @_Z12get_local_idj(i32 0)
  %row = mul i64 %lane, 19
  %counter = getelementptr i64, ptr addrspace(3) @zeros, i64 %row
  ; The next group must not see this.
  %zero = load volatile i64, ptr addrspace(3) %counter
  store volatile i64 5, ptr addrspace(3) %counter
  call void @put(ptr addrspace(1) %io, i32 10, i64 %zero)
  %index = and i64 %lane, 3
  %entry = getelementptr i24, ptr addrspace(3) @primes, i64 %index
  %prime = load i24, ptr addrspace(3) %entry
  %prime.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store i24 %prime, ptr addrspace(1) %prime.to, align 8
  store i64 7, ptr addrspace(3) @run.named
  ret void
}

; CHECK-LABEL: define spir_kernel void @other(
; CHECK-NOT:     phi
; CHECK:         load i128, {{.*}} @other.tile
define spir_kernel void @other(ptr addrspace(1) %io) {
  %x.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %x = load i128, ptr addrspace(1) %x.at, align 8
  %fourth = call i128 @publish(i128 %x)
  %fourth.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i128 %fourth, ptr addrspace(1) %fourth.to, align 8
  ret void
}
