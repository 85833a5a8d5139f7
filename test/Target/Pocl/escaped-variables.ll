; pocl's compiler of continuations lets all items share a variable that only a stored pointer reaches after a barrier.
; RUN: %opt -passes=spirv-legalize-escaped-variables -S %s | FileCheck %s
; RUN: %if pocl %{ env POCL_WORK_GROUP_METHOD=cbs %shows-fault tool %} %else %{ %check %}
; SYMPTOM: [8] host 10587350473720932948, device 5724807612119891103

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func void @_Z7barrierj(i32) convergent

; CHECK:      @_Z7barrierj(i32 1)
; CHECK-NEXT: load volatile i8, ptr %own
; CHECK-NEXT: %pointer =
define spir_kernel void @run(ptr addrspace(1) %io) {
  %own = alloca i64
  %closure = alloca ptr
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  store i64 %x, ptr %own
  store volatile ptr %own, ptr %closure
  call spir_func void @_Z7barrierj(i32 1)
  %pointer = load volatile ptr, ptr %closure
  %word = load i64, ptr %pointer
  call void @put(ptr addrspace(1) %io, i32 8, i64 %word)
  ret void
}
