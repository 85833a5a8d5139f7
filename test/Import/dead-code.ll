; Code that can never run goes, whatever it holds.
; RUN: %opt -passes=spirv-legalize-dead-code -S %s \
; RUN:   | FileCheck %s --implicit-check-not=fp128 --implicit-check-not=@unused --implicit-check-not=i128
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

@unused.count = internal thread_local global i32 0

define internal fp128 @unused.function(fp128 %x) {
  store i32 1, ptr @unused.count
  %y = call fp128 @unused.function(fp128 %x)
  ret fp128 %y
}

; CHECK-LABEL: @harmless(
; CHECK-NOT:   dead:
define i64 @harmless(i64 %x) {
  ret i64 %x
dead:
  %next = add i64 %x, 1
  ret i64 %next
}

; CHECK-LABEL: @run(
; CHECK-NOT:   dead:
; CHECK:         call void @put(ptr addrspace(1) %io, i32 8, i64 %{{x|result}})
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  br label %done
dead:
  ; Only unreachable code may use a value in its own definition.
  %cycle = add i128 %cycle, 1
  %low = trunc i128 %cycle to i64
  %old = atomicrmw add ptr addrspace(1) %io, i128 1 monotonic
  br label %done
done:
  %result = phi i64 [ %x, %entry ], [ %low, %dead ]
  call void @put(ptr addrspace(1) %io, i32 8, i64 %result)
  ret void
}
