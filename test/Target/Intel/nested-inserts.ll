; Intel's GPU compiler drops the store of a member that was inserted before a deeper one.
; RUN: %opt -passes='spirv-legalize<driver=intel-gpu>' -S %s | FileCheck %s --implicit-check-not='{{insertvalue .*, [0-9]+, [0-9]+$}}'
; RUN: %opt -passes='spirv-legalize<no-workaround=nested-inserts>' -S %s | FileCheck %s --check-prefix=ALONE
; RUN: %check -o %t.spv && %keeps-stores %t.spv
; RUN: %if intel-gpu %{ spirv-legalize %t.bc --no-workaround=nested-inserts -o %t.spv && not %keeps-stores %t.spv 2>&1 | grep 'compiler keeps' %}

; ALONE: insertvalue { i64, [2 x i64] } %flag, i64 %x, 1, 0

target triple = "spirv64-unknown-unknown"

%pair = type { i64, [2 x i64] }
%deep = type { i32, { i32, [2 x { i16, [3 x i16] }] }, i64 }

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare i64 @get(ptr addrspace(1), i32)

; CHECK-LABEL: define void @by_two_indices(
; CHECK:      %[[FIRST:.*]] = insertvalue [2 x i64] poison, i64 %x, 0
; CHECK-NEXT: %[[BOTH:.*]] = insertvalue [2 x i64] %[[FIRST]], i64 %y, 1
; CHECK-NEXT: insertvalue { i64, [2 x i64] } %flag, [2 x i64] %[[BOTH]], 1
define void @by_two_indices(ptr addrspace(1) %to, i64 %x, i64 %y) {
  %sum = add i64 %x, %y
  %flag = insertvalue { i64, [2 x i64] } poison, i64 %sum, 0
  %half = insertvalue { i64, [2 x i64] } %flag, i64 %x, 1, 0
  %all = insertvalue { i64, [2 x i64] } %half, i64 %y, 1, 1
  store { i64, [2 x i64] } %all, ptr addrspace(1) %to
  ret void
}

; GPUCompiler.jl avoids the fault in this form, which the type rewrite takes apart.
define void @by_extracting(ptr addrspace(1) %to, i64 %x, i64 %y) {
  %flag = insertvalue %pair zeroinitializer, i64 %y, 0
  %inner = extractvalue %pair %flag, 1
  %changed = insertvalue [2 x i64] %inner, i64 %x, 0
  %all = insertvalue %pair %flag, [2 x i64] %changed, 1
  store %pair %all, ptr addrspace(1) %to
  ret void
}

define void @into_loaded(ptr addrspace(1) %to, ptr addrspace(1) %from, i16 %x) {
  %old = load %deep, ptr addrspace(1) %from
  %new = insertvalue %deep %old, i16 %x, 1, 1, 1, 1, 2
  store %deep %new, ptr addrspace(1) %to
  ret void
}

; The store meets these inserts only when the compiler has inlined the call.
define %pair @returned(i64 %x, i64 %y) {
  %flag = insertvalue %pair { i64 1, [2 x i64] [i64 2, i64 3] }, i64 %y, 0
  %less = icmp ult i64 %x, %y
  br i1 %less, label %first, label %second
first:
  %one = insertvalue %pair %flag, i64 %x, 1, 0
  ret %pair %one
second:
  %other = insertvalue %pair %flag, i64 %x, 1, 1
  ret %pair %other
}

; The compiler makes such inserts itself when it puts a variable into registers.
define void @through_variable(ptr addrspace(1) %to, i64 %x, i64 %y) {
  %variable = alloca %pair
  store %pair zeroinitializer, ptr %variable
  store i64 %y, ptr %variable
  %member = getelementptr %pair, ptr %variable, i32 0, i32 1, i32 1
  store i64 %x, ptr %member
  %all = load %pair, ptr %variable
  store %pair %all, ptr addrspace(1) %to
  ret void
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %y = call i64 @get(ptr addrspace(1) %io, i32 1)
  %from = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %a = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  call void @by_two_indices(ptr addrspace(1) %a, i64 %x, i64 %y)
  %b = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  call void @by_extracting(ptr addrspace(1) %b, i64 %x, i64 %y)
  %c = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 24)
  %short = trunc i64 %x to i16
  call void @into_loaded(ptr addrspace(1) %c, ptr addrspace(1) %from, i16 %short)
  %d = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 32)
  %result = call %pair @returned(i64 %x, i64 %y)
  store %pair %result, ptr addrspace(1) %d
  %e = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 40)
  call void @through_variable(ptr addrspace(1) %e, i64 %x, i64 %y)
  ret void
}
