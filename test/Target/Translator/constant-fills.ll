; The translator leaves the table of a constant memset out of the entry point's interface.
; RUN: %opt -passes=spirv-legalize-constant-fills -S %s | FileCheck %s
; RUN: %if translator %{ %shows-fault tool --spirv-version=1.4 %} %else %{ %check %}
; SYMPTOM: is not listed as an interface

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-COUNT-3: store i64 506381209866536711
define spir_kernel void @run(ptr addrspace(1) %io) {
  %at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  call void @llvm.memset.p1.i64(ptr addrspace(1) align 8 %at, i8 7, i64 24, i1 false)
  ; A flag that needs SPIR-V 1.4.
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %half = lshr i64 %x, 1
  %next = add nuw i64 %half, 1
  call void @put(ptr addrspace(1) %io, i32 8, i64 %next)
  ret void
}
