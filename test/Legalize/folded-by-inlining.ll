; A workaround inlines @distance, which folds its cast into a constant expression of an illegal type.
; RUN: %link && %opt -passes=spirv-legalize -S %t.bc | FileCheck %s --implicit-check-not=i129
; RUN: %check
; CHECK-NOT: @distance
; CHECK:     getelementptr i64, ptr addrspace(3) @run.tile

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

@tile = internal addrspace(3) global [16 x i64] undef

define internal i64 @distance(ptr addrspace(3) %start, i64 %index) {
  %cell = getelementptr i64, ptr addrspace(3) @tile, i64 %index
  %from = ptrtoint ptr addrspace(3) %start to i129
  %to = ptrtoint ptr addrspace(3) %cell to i129
  %wide = sub i129 %to, %from
  %bytes = trunc i129 %wide to i64
  ret i64 %bytes
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 15
  %bytes = call i64 @distance(ptr addrspace(3) @tile, i64 %index)
  call void @put(ptr addrspace(1) %io, i32 1, i64 %bytes)
  ret void
}
