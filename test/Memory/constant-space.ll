; Constants in address space 0 move to constant memory, if their pointers never meet private ones.
; RUN: %opt -passes=spirv-legalize-address-spaces -S %s | FileCheck %s --implicit-check-not=addrspacecast
; Back end 20 takes this module's null pointer for a zero.
; RUN: %if !llvm-20 %{ %check %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK: @scale = private unnamed_addr addrspace(2) constant i64 1000003
; CHECK: @odd = internal addrspace(2) constant [4 x i64]
; CHECK: @even = internal addrspace(2) constant [4 x i64]
@scale = private unnamed_addr constant i64 1000003
@odd = internal constant [4 x i64] [i64 1, i64 3, i64 5, i64 7]
@even = internal constant [4 x i64] [i64 2, i64 4, i64 6, i64 8]

; CHECK-LABEL: define internal ptr addrspace(2) @choose(i1 %first)
define internal ptr @choose(i1 %first) noinline {
  %table = select i1 %first, ptr @odd, ptr getelementptr (i64, ptr @even, i64 1)
  ret ptr %table
}

; CHECK-LABEL: define internal i64 @total(ptr addrspace(2) %begin)
; CHECK:         phi ptr addrspace(2)
define internal i64 @total(ptr %begin) noinline {
entry:
  %end = getelementptr i64, ptr %begin, i64 3
  %missing = icmp eq ptr %begin, null
  br i1 %missing, label %done, label %loop
loop:
  %at = phi ptr [ %begin, %entry ], [ %next, %loop ]
  %before = phi i64 [ 0, %entry ], [ %sum, %loop ]
  %value = load i64, ptr %at
  %sum = add i64 %before, %value
  %next = getelementptr i64, ptr %at, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  %result = phi i64 [ -1, %entry ], [ %sum, %loop ]
  ret i64 %result
}

; CHECK-LABEL: define internal i64 @spoil(ptr byval([4 x i64]) %copy,
define internal i64 @spoil(ptr byval([4 x i64]) %copy, i64 %index) noinline {
  store i64 99, ptr %copy
  %at = getelementptr i64, ptr %copy, i64 %index
  %value = load i64, ptr %at
  ret i64 %value
}

; CHECK-LABEL: @run(
; CHECK:         load i64, ptr addrspace(2) @scale
; CHECK:         call i64 @total.{{[0-9]+}}(ptr null)
; CHECK:         call void @llvm.memcpy.p0.p2.{{.*}}(ptr {{.*}}[[COPY:%[0-9]+]], {{.*}} @odd,
; CHECK-NEXT:    call i64 @spoil(ptr byval([4 x i64]) [[COPY]],
; CHECK:         call void @llvm.memcpy.p1.p2.i64(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %scale = load i64, ptr @scale
  %scaled = mul i64 %x, %scale
  call void @put(ptr addrspace(1) %io, i32 8, i64 %scaled)
  %first = trunc i64 %x to i1
  %table = call ptr @choose(i1 %first)
  %sum = call i64 @total(ptr %table)
  call void @put(ptr addrspace(1) %io, i32 9, i64 %sum)
  %none = call i64 @total(ptr null)
  call void @put(ptr addrspace(1) %io, i32 10, i64 %none)
  %index = and i64 %x, 3
  %spoiled = call i64 @spoil(ptr byval([4 x i64]) @odd, i64 %index)
  call void @put(ptr addrspace(1) %io, i32 11, i64 %spoiled)
  %to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 20)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %to, ptr %table, i64 24, i1 false)
  ret void
}
