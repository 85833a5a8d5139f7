; An item that traps still reaches each barrier, and has no other effect.
; RUN: %opt -passes=spirv-legalize-traps -S %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='call void @llvm.trap' --implicit-check-not=warning: \
; RUN:       --implicit-check-not='call spir_func void @_Z7barrierj' --implicit-check-not='@wait'
; RUN: %check-failing

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

@run.shared = internal addrspace(3) global [16 x i64] undef

define internal void @require(i1 %holds) {
  br i1 %holds, label %success, label %failure
failure:
  call void @llvm.trap()
  unreachable
success:
  ret void
}

define internal void @wait() noinline convergent {
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}

; No barrier is duplicated or lost.
; CHECK-LABEL:   define spir_kernel void @run(
; CHECK-COUNT-4: call spir_func void @_Z7barrierj
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %lane = call spir_func i64 @_Z12get_local_idj(i32 0)
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %own = getelementptr i64, ptr addrspace(3) @run.shared, i64 %lane
  %partner = xor i64 %lane, 5
  %other = getelementptr i64, ptr addrspace(3) @run.shared, i64 %partner
  store i64 %x, ptr addrspace(3) %own
  %low = and i64 %x, 15
  %early = icmp eq i64 %low, 2
  br i1 %early, label %failure, label %start
start:
  call spir_func void @_Z7barrierj(i32 1)
  br label %loop
loop:
  %round = phi i32 [ 1, %start ], [ %next, %latch ]
  %word = call i64 @get(ptr addrspace(1) %io, i32 %round)
  %bits = and i64 %word, 15
  %late = icmp eq i64 %bits, 6
  br i1 %late, label %failure, label %body
body:
  %seen = load i64, ptr addrspace(3) %other
  call void @wait()
  %fine = icmp ne i64 %bits, 9
  call void @require(i1 %fine)
  %odd = trunc i64 %seen to i1
  br i1 %odd, label %search, label %latch
search:
  ; Only its check ends this loop for some items.
  %n = phi i64 [ %bits, %body ], [ %n.next, %step ]
  %outside = icmp ugt i64 %n, 14
  br i1 %outside, label %failure, label %step
step:
  %n.next = add i64 %n, 1
  %found = icmp eq i64 %n.next, 13
  br i1 %found, label %update, label %search
update:
  %sum = add i64 %seen, %word
  store i64 %sum, ptr addrspace(3) %own
  br label %latch
latch:
  call spir_func void @_Z7barrierj(i32 1)
  call void @put(ptr addrspace(1) %io, i32 %round, i64 %seen)
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  call spir_func void @_Z7barrierj(i32 1)
  %result = load i64, ptr addrspace(3) %other
  call void @put(ptr addrspace(1) %io, i32 8, i64 %result)
  ret void
failure:
  ; Three checks share this block.
  %code = phi i64 [ 100, %entry ], [ %bits, %loop ], [ %n, %search ]
  call void @put(ptr addrspace(1) %io, i32 9, i64 %code)
  call void @llvm.trap()
  unreachable
}
