; The translator gives the pointers of a table another type than those of its initializer.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s
; RUN: %if translator %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: {{scalar type: SpecConstantOp|transConstantUse}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK: @table = {{.*}} constant [2 x i64] zeroinitializer
@table = internal addrspace(2) constant [2 x ptr] zeroinitializer

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 1
  %entry = getelementptr i64, ptr addrspace(2) @table, i64 %index
  %zero = load i64, ptr addrspace(2) %entry
  call void @put(ptr addrspace(1) %io, i32 8, i64 %zero)
  ret void
}
