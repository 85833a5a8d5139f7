; An item that traps still takes part in a shuffle, and does not make the access that its check guarded.
; RUN: %opt -passes=spirv-legalize-traps -S %s 2>&1 | FileCheck %s --implicit-check-not=warning:
; RUN: %check-failing

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i64 @_Z12get_local_idj(i32)

declare spir_func i64 @_Z17sub_group_shufflemj(i64, i32) convergent

; CHECK-LABEL: @run(
; CHECK:         br i1 %inside, label %[[PASSED:.*]], label
; CHECK:       {{^}}[[PASSED]]:
; CHECK-NEXT:    call i64 @get(ptr addrspace(1) %io, i32 %index)
; CHECK:          icmp eq i32 %{{.*}}, 0
; CHECK:         call spir_func i64 @_Z17sub_group_shufflemj
; CHECK:         br i1
define spir_kernel void @run(ptr addrspace(1) %io) {
  ; Odd lanes have an index far outside the buffer.
  %lane = call spir_func i64 @_Z12get_local_idj(i32 0)
  %lane.short = trunc i64 %lane to i32
  %odd = and i32 %lane.short, 1
  %index = shl i32 %odd, 30
  %inside = icmp ult i32 %index, 64
  br i1 %inside, label %success, label %failure
failure:
  call void @llvm.trap()
  unreachable
success:
  %word = call i64 @get(ptr addrspace(1) %io, i32 %index)
  %source = and i32 %lane.short, 6
  %seen = call spir_func i64 @_Z17sub_group_shufflemj(i64 %word, i32 %source)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %seen)
  ret void
}
