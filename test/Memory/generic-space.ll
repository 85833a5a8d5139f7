; Pointers that may lead to a global in address space 0 or to the stack become generic, in memory too.
; The step relies on the type rewrite, which takes pointers out of aggregates.
; RUN: %opt -passes=spirv-legalize-types,spirv-legalize-address-spaces -S %s | FileCheck %s
; RUN: %check
; UNSUPPORTED: rusticl

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK-DAG: @table = internal addrspace(1) constant [2 x i64]
; CHECK-DAG: @scratch = internal addrspace(1) global [64 x i64]
@table = internal constant [2 x i64] [i64 11, i64 22]
@scratch = internal global [64 x i64] zeroinitializer

; Other modules go on passing private pointers.
; CHECK-LABEL: define i64 @second(ptr %
define i64 @second(ptr %pair) noinline {
  %at = getelementptr i64, ptr %pair, i64 1
  %value = load i64, ptr %at
  ret i64 %value
}

; CHECK-LABEL: define internal i64 @through(ptr %holder)
; CHECK-NEXT:    load ptr addrspace(4), ptr %holder
define internal i64 @through(ptr %holder) noinline {
  %pointer = load ptr, ptr %holder
  %value = load i64, ptr %pointer
  ret i64 %value
}

define internal { ptr, i64 } @slice(ptr %begin) noinline {
  %slice = insertvalue { ptr, i64 } { ptr poison, i64 2 }, ptr %begin, 0
  ret { ptr, i64 } %slice
}

define internal void @fill(ptr sret(i64) %result, i64 %value) noinline {
  store i64 %value, ptr %result
  ret void
}

; CHECK-LABEL: @run(
; CHECK:         addrspacecast ptr addrspace(1) @table to ptr addrspace(4)
; CHECK:         %either = select i1 %first, ptr addrspace(4)
; CHECK:         store ptr addrspace(4) %either, ptr %holder
define spir_kernel void @run(ptr addrspace(1) %io) {
  %pair = alloca [2 x i64]
  %holder = alloca ptr
  call void @llvm.lifetime.start.p0(i64 16, ptr %pair)
  %from = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 1)
  call void @llvm.memcpy.p0.p1.i64(ptr %pair, ptr addrspace(1) %from, i64 16, i1 false)
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %first = trunc i64 %x to i1
  %constant = call i64 @second(ptr @table)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %constant)
  %private = call i64 @second(ptr %pair)
  call void @put(ptr addrspace(1) %io, i32 9, i64 %private)
  %either = select i1 %first, ptr @table, ptr %pair
  %is.table = icmp eq ptr %either, @table
  %is.table.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i1 %is.table, ptr addrspace(1) %is.table.to, align 8
  store ptr %either, ptr %holder
  %held = call i64 @through(ptr %holder)
  call void @put(ptr addrspace(1) %io, i32 11, i64 %held)
  %slice = call { ptr, i64 } @slice(ptr %either)
  %begin = extractvalue { ptr, i64 } %slice, 0
  %sliced = load i64, ptr %begin
  call void @put(ptr addrspace(1) %io, i32 12, i64 %sliced)
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i64, ptr @scratch, i64 %id
  call void @fill(ptr sret(i64) %own, i64 %x)
  %filled = load i64, ptr %own
  call void @put(ptr addrspace(1) %io, i32 13, i64 %filled)
  ; Where address space 0 is the flat one, a buffer is cast to it.
  %flat = addrspacecast ptr addrspace(1) %from to ptr
  %buffered = call i64 @second(ptr %flat)
  call void @put(ptr addrspace(1) %io, i32 14, i64 %buffered)
  ret void
}
