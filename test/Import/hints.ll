; Hints that only an optimizer reads go, where an emitter would refuse them.
; RUN: %opt -passes=spirv-legalize-hints,spirv-legalize-size-types,spirv-legalize-any-and-all,spirv-legalize-unmangled-builtins,spirv-legalize-integer-intrinsics -S %s \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}@llvm.'
; RUN: spirv-legalize %s --run --global 1 --arg 'i64[]=7,0,0,9' | FileCheck %s --check-prefix=RESULT

; RESULT: 7, 7, -1, 0{{$}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

@note = private constant [2 x i8] c"a\00", section "llvm.metadata"

; CHECK-LABEL: @run(
; CHECK:         %x = load i64, ptr addrspace(1) %io
; CHECK:         %narrow = trunc i128 %wide to i64
; CHECK:         store i64 -1,
; CHECK:         zext i1 false to i64
define spir_kernel void @run(ptr addrspace(1) %io) {
  call void @llvm.donothing()
  call void @llvm.sideeffect()
  call void @llvm.instrprof.increment(ptr @note, i64 0, i32 1, i32 0)
  call void @llvm.debugtrap()
  call void @llvm.prefetch.p1(ptr addrspace(1) %io, i32 0, i32 3, i32 1)
  %same = call ptr addrspace(1) @llvm.launder.invariant.group.p1(ptr addrspace(1) %io)
  %noted = call ptr addrspace(1) @llvm.ptr.annotation.p1.p0(ptr addrspace(1) %same, ptr @note, ptr @note, i32 1, ptr null)
  call void @llvm.var.annotation.p1.p0(ptr addrspace(1) %io, ptr @note, ptr @note, i32 2, ptr null)
  %region = call ptr @llvm.invariant.start.p1(i64 8, ptr addrspace(1) %io)
  %x = load i64, ptr addrspace(1) %noted
  call void @llvm.invariant.end.p1(ptr %region, i64 8, ptr addrspace(1) %io)

  %wide = zext i64 %x to i128
  %expected = call i128 @llvm.expect.i128(i128 %wide, i128 0)
  %narrow = trunc i128 %expected to i64
  %likely = call i64 @llvm.expect.with.probability.i64(i64 %narrow, i64 0, double 0.5)
  %likely.to = getelementptr i64, ptr addrspace(1) %io, i64 1
  store i64 %likely, ptr addrspace(1) %likely.to

  %size = call i64 @llvm.objectsize.i64.p1(ptr addrspace(1) %io, i1 false, i1 false, i1 false)
  %size.to = getelementptr i64, ptr addrspace(1) %io, i64 2
  store i64 %size, ptr addrspace(1) %size.to

  %known = call i1 @llvm.is.constant.i64(i64 %x)
  %known.word = zext i1 %known to i64
  %known.to = getelementptr i64, ptr addrspace(1) %io, i64 3
  store i64 %known.word, ptr addrspace(1) %known.to
  ret void
}
