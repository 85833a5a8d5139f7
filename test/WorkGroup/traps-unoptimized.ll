; As at -O0, the loop around a barrier counts in variables, and a helper both checks and waits.
; RUN: %link && %opt -passes='spirv-legalize<driver=none>' -S %t.bc 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='call void @llvm.trap' --implicit-check-not=warning:
; RUN: %check-failing
; RUN: %if intel-cpu %{ %exits 1 spirv-legalize %t.bc --no-workaround=vectorizer --check %launch | grep ^mismatch %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

@shared = internal addrspace(3) global [16 x i64] undef

define internal i64 @exchange(i64 %value) noinline optnone convergent {
  %value.addr = alloca i64
  store i64 %value, ptr %value.addr
  %lane = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i64, ptr addrspace(3) @shared, i64 %lane
  %copy = load i64, ptr %value.addr
  %low = and i64 %copy, 7
  %bad = icmp eq i64 %low, 5
  br i1 %bad, label %failure, label %success
failure:
  call void @llvm.trap()
  unreachable
success:
  store i64 %copy, ptr addrspace(3) %own
  call spir_func void @_Z7barrierj(i32 1)
  %partner = xor i64 %lane, 1
  %other = getelementptr i64, ptr addrspace(3) @shared, i64 %partner
  %seen = load i64, ptr addrspace(3) %other
  call spir_func void @_Z7barrierj(i32 1)
  ret i64 %seen
}

; CHECK-NOT:     define {{.*}} @exchange
; CHECK-LABEL:   define spir_kernel void @run(
; The loop's count lies in memory, so it gets a vote besides the three barriers.
; CHECK-COUNT-4: call spir_func void @_Z7barrierj
; CHECK-NOT:     call spir_func void @_Z7barrierj
define spir_kernel void @run(ptr addrspace(1) %io) noinline optnone {
entry:
  %range = alloca { i32, i32 }
  %end = getelementptr { i32, i32 }, ptr %range, i32 0, i32 1
  store i32 0, ptr %range
  store i32 3, ptr %end
  %lane = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i64, ptr addrspace(3) @shared, i64 %lane
  store i64 -1, ptr addrspace(3) %own
  call spir_func void @_Z7barrierj(i32 1)
  br label %test
test:
  %i = load i32, ptr %range
  %limit = load i32, ptr %end
  %more = icmp slt i32 %i, %limit
  br i1 %more, label %body, label %done
body:
  %word = call i64 @get(ptr addrspace(1) %io, i32 %i)
  %seen = call i64 @exchange(i64 %word)
  call void @put(ptr addrspace(1) %io, i32 %i, i64 %seen)
  %again = load i32, ptr %range
  %next = add nsw i32 %again, 1
  store i32 %next, ptr %range
  br label %test
done:
  ret void
}
