; Where Mesa is named, a generic pointer is a number whose top bits tell its memory.
; RUN: %opt -passes='spirv-legalize<driver=mesa>' -S %s | FileCheck %s --implicit-check-not='addrspace(4)'
; RUN: %check --driver=mesa

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i64 @_Z12get_local_idj(i32)

@tile = internal addrspace(3) global [16 x i64] undef

; CHECK-LABEL: define spir_kernel void @run(
; CHECK-SAME:    !vec_type_hint
; CHECK-DAG:     add i64 %{{.*}}, 1152921504606846976
; CHECK-DAG:     add i64 %{{.*}}, 2305843009213693952
; CHECK:       define internal {{.*}}i64 @legalize.load(ptr addrspace(1)
; CHECK-DAG:     load i64, ptr addrspace(3) %
; CHECK-DAG:     load i64, ptr %
; CHECK-DAG:     load i64, ptr addrspace(1) %
define spir_kernel void @run(ptr addrspace(1) %io) {
  %own = alloca [2 x i64]
  %pointers = alloca [4 x ptr addrspace(4)]
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %cell = getelementptr i64, ptr addrspace(3) @tile, i64 %id
  %word = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 1)
  store i64 5, ptr %own
  store i64 7, ptr addrspace(3) %cell
  %private = addrspacecast ptr %own to ptr addrspace(4)
  %local = addrspacecast ptr addrspace(3) %cell to ptr addrspace(4)
  %global = addrspacecast ptr addrspace(1) %word to ptr addrspace(4)
  %at1 = getelementptr ptr addrspace(4), ptr %pointers, i64 1
  %at2 = getelementptr ptr addrspace(4), ptr %pointers, i64 2
  %at3 = getelementptr ptr addrspace(4), ptr %pointers, i64 3
  store ptr addrspace(4) %private, ptr %pointers
  store ptr addrspace(4) %local, ptr %at1
  store ptr addrspace(4) %global, ptr %at2
  store ptr addrspace(4) null, ptr %at3

  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 3
  %at = getelementptr ptr addrspace(4), ptr %pointers, i64 %index
  %chosen = load ptr addrspace(4), ptr %at
  %is.null = icmp eq ptr addrspace(4) %chosen, null
  br i1 %is.null, label %done, label %use
use:
  %old = load i64, ptr addrspace(4) %chosen
  %new = add i64 %old, %x
  store i64 %new, ptr addrspace(4) %chosen
  %is.local = icmp eq ptr addrspace(4) %chosen, %local
  %flag = zext i1 %is.local to i64
  call void @put(ptr addrspace(1) %io, i32 8, i64 %flag)
  br label %done
done:
  %a = load i64, ptr %own
  %b = load i64, ptr addrspace(3) %cell
  call void @put(ptr addrspace(1) %io, i32 9, i64 %a)
  call void @put(ptr addrspace(1) %io, i32 10, i64 %b)
  ret void
}
