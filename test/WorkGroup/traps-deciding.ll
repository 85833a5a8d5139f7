; A call and a division decide the lane of a shuffle. A trapped item runs neither, and reads lane 0.
; RUN: %opt -passes=spirv-legalize-traps -S %s 2>&1 | FileCheck %s --implicit-check-not=warning
; RUN: %check-failing

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i64 @_Z12get_group_idj(i32)
declare spir_func i64 @_Z21sub_group_shuffle_xormj(i64, i32) convergent

define internal void @throw() noinline noreturn {
  call void @llvm.trap()
  unreachable
}

define internal void @halve(ptr sret(i64) %result, i64 %x, ptr addrspace(1) %io) noinline {
  %negative = icmp slt i64 %x, 0
  br i1 %negative, label %failure, label %success
failure:
  call void @throw()
  unreachable
success:
  call void @put(ptr addrspace(1) %io, i32 1, i64 %x)
  %half = lshr i64 %x, 1
  store i64 %half, ptr %result
  ret void
}

; CHECK-LABEL: @run(
; CHECK:         phi i32 {{.*}}[ %lane,
; CHECK:         [[LANE:%.*]] = select i1 %{{.*}}, i32 %{{.*}}, i32 0{{$}}
; CHECK-NEXT:    @_Z21sub_group_shuffle_xormj(i64 %{{.*}}, i32 [[LANE]])
define spir_kernel void @run(ptr addrspace(1) %io) {
  %box = alloca i64
  %group = call spir_func i64 @_Z12get_group_idj(i32 0)
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %odd = trunc i64 %x to i1
  %zero = icmp eq i64 %group, 0
  %bad = or i1 %odd, %zero
  br i1 %bad, label %failure, label %success
failure:
  call void @throw()
  unreachable
success:
  call void @halve(ptr sret(i64) %box, i64 4, ptr addrspace(1) %io)
  %half = load i64, ptr %box
  %rounds = sdiv i64 %half, %group
  %far = lshr i64 %rounds, 8
  %lane = trunc i64 %far to i32
  %own = call spir_func i64 @_Z21sub_group_shuffle_xormj(i64 %rounds, i32 %lane)
  call void @put(ptr addrspace(1) %io, i32 2, i64 %own)
  ret void
}
