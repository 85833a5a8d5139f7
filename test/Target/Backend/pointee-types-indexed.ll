; A variable that holds pointers keeps its size, however it is indexed or read.
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

define spir_kernel void @run(ptr addrspace(1) %io) {
  %row = alloca [3 x ptr addrspace(1)]
  %plain = alloca ptr addrspace(1)
  %punned = alloca ptr addrspace(1)
  %place = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store ptr addrspace(1) %place, ptr %plain
  store ptr addrspace(1) %place, ptr %punned
  %second = getelementptr ptr addrspace(1), ptr %row, i64 1
  %copy = load ptr addrspace(1), ptr %plain
  store ptr addrspace(1) %copy, ptr %second

  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 7
  %spare.at = getelementptr i8, ptr %row, i64 %index
  store volatile i8 1, ptr %spare.at
  %byte.at = getelementptr i8, ptr %punned, i64 %index
  %byte = load volatile i8, ptr %byte.at
  store volatile i8 %byte, ptr %byte.at

  %from.row = load ptr addrspace(1), ptr %second
  store i32 1, ptr addrspace(1) %from.row
  %from.punned = load ptr addrspace(1), ptr %punned
  %upper = getelementptr i32, ptr addrspace(1) %from.punned, i64 1
  store i32 2, ptr addrspace(1) %upper
  ret void
}
