; Pointers convert only to and from size_t.
; RUN: %opt -passes=spirv-legalize-conversions -S %s | FileCheck %s --implicit-check-not='call {{.*}}ptrmask'
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; Host and device have other addresses, so only distances and alignments are compared.
; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %base = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 31
  %inside = getelementptr i8, ptr addrspace(1) %base, i64 %index

  ; CHECK:      [[ADDRESS:%.*]] = ptrtoint ptr addrspace(1) %inside to i64
  ; CHECK-NEXT: trunc i64 [[ADDRESS]] to i3
  %low = ptrtoint ptr addrspace(1) %inside to i3
  %low.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i3 %low, ptr addrspace(1) %low.to, align 8
  ; CHECK:      trunc i64 %{{.*}} to i1
  %odd = ptrtoint ptr addrspace(1) %inside to i1
  %odd.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store i1 %odd, ptr addrspace(1) %odd.to, align 8

  ; CHECK:      zext i64 %{{.*}} to i128
  ; CHECK:      [[NUMBER:%.*]] = trunc i128 %tagged to i64
  ; CHECK-NEXT: inttoptr i64 [[NUMBER]] to ptr addrspace(1)
  %wide = ptrtoint ptr addrspace(1) %inside to i128
  %top = lshr i128 %wide, 64
  %top.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i128 %top, ptr addrspace(1) %top.to, align 8
  %tagged = add i128 %wide, 18446744073709551619
  %back = inttoptr i128 %tagged to ptr addrspace(1)
  %byte = load i8, ptr addrspace(1) %back
  %byte.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i8 %byte, ptr addrspace(1) %byte.to, align 8

  ; CHECK:      and i64 %{{.*}}, -8
  ; CHECK:      getelementptr i8, ptr addrspace(1) %inside,
  %aligned = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %inside, i64 -8)
  %word = load i64, ptr addrspace(1) %aligned
  call void @put(ptr addrspace(1) %io, i32 13, i64 %word)
  ret void
}
