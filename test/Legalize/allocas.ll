; A variable becomes one object of a portable type, in the entry block, with its size and alignment.
; RUN: %opt -passes=spirv-legalize-large-alignments,spirv-legalize-alloca-types,spirv-legalize-late-allocas -S %s | FileCheck %s --implicit-check-not='call {{.*}}@llvm.stack'
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
; CHECK-NEXT:  entry:
; CHECK-NEXT:    %late = alloca [2 x i64], align 8{{$}}
; CHECK-NEXT:    %counted = alloca [4 x i64], align 8{{$}}
; CHECK-NEXT:    %wide = alloca [8 x i64], align 16{{$}}
; CHECK-NEXT:    %bools = alloca [4 x i8], align 1{{$}}
; CHECK-NEXT:    %empty = alloca [1 x i8], align 4{{$}}
; CHECK-NEXT:    %legal = alloca { i32, float }, align 4{{$}}
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %counted = alloca i64, i64 4, align 8
  %wide = alloca [4 x i128], align 16
  %bools = alloca [4 x i1], align 1
  %empty = alloca [0 x i32], align 4
  %legal = alloca { i32, float }, align 4
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %stack = call ptr @llvm.stacksave.p0()
  %late = alloca [2 x i64], align 8
  %word = call i64 @get(ptr addrspace(1) %io, i32 %i)
  store volatile i64 %word, ptr %late
  %copy = load volatile i64, ptr %late
  call void @llvm.stackrestore.p0(ptr %stack)
  %counted.at = getelementptr i64, ptr %counted, i32 %i
  store i64 %copy, ptr %counted.at
  %long = sext i64 %word to i128
  %wide.at = getelementptr i128, ptr %wide, i32 %i
  store i128 %long, ptr %wide.at
  %bit = trunc i64 %word to i1
  %bools.at = getelementptr i1, ptr %bools, i32 %i
  store i1 %bit, ptr %bools.at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done
done:
  %index = and i64 %word, 3
  %a.at = getelementptr i64, ptr %counted, i64 %index
  %a = load i64, ptr %a.at
  call void @put(ptr addrspace(1) %io, i32 8, i64 %a)
  %b.at = getelementptr i128, ptr %wide, i64 %index
  %b = load i128, ptr %b.at
  %b.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store i128 %b, ptr addrspace(1) %b.to, align 8
  %c.at = getelementptr i1, ptr %bools, i64 %index
  %c = load i1, ptr %c.at
  %c.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store i1 %c, ptr addrspace(1) %c.to, align 8
  ret void
}
