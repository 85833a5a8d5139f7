; A three-way compare is the difference of two compares. The back end has it at legal widths.
; REQUIRES: llvm-19+
; RUN: %at-width 64 | %opt -passes=spirv-legalize-integer-intrinsics -S \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}cmp'
; RUN: %at-width 64 | %opt -passes='spirv-legalize-integer-intrinsics<emitter=backend>' -S \
; RUN:   | FileCheck %s --check-prefix=BACKEND --implicit-check-not='call i2 '
; RUN: %check-widths 1,2,24,64,65,128

; BACKEND: call i8 @llvm.scmp.i8.i64(

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @test.i64(
define void @test.iN(ptr addrspace(1) %io) {
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %b = call iN @get(ptr addrspace(1) %io, i32 1)

  ; CHECK: icmp sgt i64 %a, %b
  ; CHECK: icmp sgt i64 %b, %a
  ; CHECK: sub i8
  %signed = call i8 @llvm.scmp.i8.iN(iN %a, iN %b)
  %signed.word = sext i8 %signed to i64
  call void @put.word(ptr addrspace(1) %io, i32 8, i64 %signed.word)

  ; CHECK: icmp ugt i64 %a, %b
  ; CHECK: sub i2
  %unsigned = call i2 @llvm.ucmp.i2.iN(iN %a, iN %b)
  %unsigned.word = sext i2 %unsigned to i64
  call void @put.word(ptr addrspace(1) %io, i32 9, i64 %unsigned.word)
  ret void
}
