; Mesa has no generic pointers, so they are narrowed. One that must stay needs address windows, and a module
; that cannot have those is refused.
; RUN: %opt -passes='spirv-legalize<driver=mesa>' -S %s | FileCheck %s --implicit-check-not='addrspace(4)'
; RUN: %check
; RUN: sed 's/^;MIXED//' %s | %exits 1 spirv-legalize - --driver=mesa --limb-bits=32 -o %t.spv 2>&1 | grep 'needs generic pointers'
; RUN: sed 's/^;MIXED//' %s | llvm-link --suppress-warnings - %root/test/Inputs/slots.ll -o %t.mixed.bc
; RUN: spirv-legalize %t.mixed.bc -o %t.spv --requirements | grep "other than Mesa.*'run' has a generic pointer"
; RUN: spirv-legalize %t.mixed.bc -o %t.spv --requirements --driver=mesa | not grep Mesa
; RUN: %exits %if mesa || zink %{3%} %else %{0%} spirv-legalize %t.mixed.bc --no-workaround=generic-pointers --check %launch 2>&1 \
; RUN:   | grep '%if mesa || zink %{the device run crashed\|spirv_to_nir failed%} %else %{^match%}'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK: define internal {{.*}} @bump
define internal i64 @bump(ptr addrspace(4) %p, i64 %by) noinline {
  %at = getelementptr i64, ptr addrspace(4) %p, i64 1
  %old = load i64, ptr addrspace(4) %at
  %new = add i64 %old, %by
  store i64 %new, ptr addrspace(4) %at
  ret i64 %old
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %own = alloca [4 x i64]
  store [4 x i64] [i64 1, i64 2, i64 3, i64 4], ptr %own
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 1
  %start = getelementptr i64, ptr %own, i64 %index
  %stack = addrspacecast ptr %start to ptr addrspace(4)
  %slot = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %buffer = addrspacecast ptr addrspace(1) %slot to ptr addrspace(4)
  call i64 @bump(ptr addrspace(4) %stack, i64 %x)
  %word = call i64 @bump(ptr addrspace(4) %stack, i64 1)
  call i64 @bump(ptr addrspace(4) %buffer, i64 %word)
;MIXED %odd = trunc i64 %x to i1
;MIXED %either = select i1 %odd, ptr addrspace(4) %stack, ptr addrspace(4) %buffer
;MIXED call i64 @bump(ptr addrspace(4) %either, i64 1)
  ret void
}

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
