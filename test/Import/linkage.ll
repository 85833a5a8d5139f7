; SPIR-V has no aliases, no copies of definitions and no lists of used globals. The translator mishandles private functions.
; RUN: %opt -passes=spirv-legalize-symbols,spirv-legalize-private-functions -S %s | FileCheck %s --implicit-check-not=' alias ' \
; RUN:   --implicit-check-not=available_externally --implicit-check-not=@llvm.
; RUN: %opt -passes='spirv-legalize-symbols<emitter=backend>,spirv-legalize-private-functions<emitter=backend>' -S %s | FileCheck %s --check-prefix=BACKEND
; RUN: %check

; BACKEND: define private i64 @triple(

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

@pair = internal addrspace(1) constant [2 x i64] [i64 5, i64 6]
@second = internal alias i64, getelementptr (i64, ptr addrspace(1) @pair, i64 1)
@thrice = alias i64 (i64), ptr @triple
@llvm.used = appending global [1 x ptr] [ptr @triple], section "llvm.metadata"

; CHECK: @limit = internal addrspace(1) constant i64 1000
@limit = available_externally addrspace(1) constant i64 1000

; CHECK: define internal i64 @reduce(
define available_externally i64 @reduce(i64 %x) noinline {
  %limit = load volatile i64, ptr addrspace(1) @limit
  %rest = urem i64 %x, %limit
  ret i64 %rest
}

; CHECK: define internal i64 @triple(
define private i64 @triple(i64 %x) noinline {
  %product = mul i64 %x, 3
  ret i64 %product
}

; CHECK-LABEL: define spir_kernel void @run(
; CHECK:         call i64 @triple(
; CHECK:         load i64, ptr addrspace(1) getelementptr {{.*}}@pair
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %product = call i64 @thrice(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %product)
  %six = load i64, ptr addrspace(1) @second
  call void @put(ptr addrspace(1) %io, i32 9, i64 %six)
  %rest = call i64 @reduce(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 10, i64 %rest)
  ret void
}

; Other modules may call the alias.
; CHECK-LABEL: define i64 @thrice(
; CHECK-NEXT:    call i64 @triple(
