; A constant expression becomes instructions, if it has an illegal type or a later step must change it.
; RUN: %opt -passes=spirv-legalize-constants -S %s | FileCheck %s %if llvm-19+ %{--check-prefixes=CHECK,KEPT%}
; RUN: %check
; It needs a variable in global memory.
; UNSUPPORTED: rusticl

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

@words = internal addrspace(1) constant [4 x i64] [i64 1, i64 2, i64 3, i64 4], align 32
@records = internal addrspace(1) constant [2 x { i8, i65 }] [{ i8, i65 } { i8 1, i65 -2 }, { i8, i65 } { i8 3, i65 -4 }]

; CHECK-LABEL: @run(
; CHECK:         [[EDGE:%.*]] = ptrtoint {{.*}} to i4
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %padded = alloca { i64, [2 x i32] }
  ; LLVM 18 expands all expressions of a global or none.
  ; KEPT: %kept = load i64, ptr addrspace(1) getelementptr
  %kept = load i64, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @words, i64 2)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %kept)

  ; CHECK:      [[FIELD:%.*]] = getelementptr {{.*}}@records
  ; CHECK-NEXT: %field = load i65, ptr addrspace(1) [[FIELD]]
  %field = load i65, ptr addrspace(1) getelementptr ([2 x { i8, i65 }], ptr addrspace(1) @records, i64 0, i64 1, i32 1)
  %field.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store i65 %field, ptr addrspace(1) %field.to, align 8

  ; CHECK:      [[ADDRESS:%.*]] = ptrtoint ptr addrspace(1) @words to i128
  ; CHECK-NEXT: [[THIRD:%.*]] = add i128 [[ADDRESS]], 16
  ; CHECK-NEXT: %third.at = inttoptr i128 [[THIRD]]
  %third.at = inttoptr i128 add (i128 ptrtoint (ptr addrspace(1) @words to i128), i128 16) to ptr addrspace(1)
  %third = load i64, ptr addrspace(1) %third.at
  call void @put(ptr addrspace(1) %io, i32 11, i64 %third)

  ; CHECK:      [[LOW:%.*]] = ptrtoint {{.*}} to i5
  ; CHECK-NEXT: insertvalue { i64, i5 } %{{.*}}, i5 [[LOW]], 1
  %pair.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store { i64, i5 } { i64 7, i5 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @words, i64 3) to i5) }, ptr addrspace(1) %pair.to, align 8

  ; The back end cannot make an undefined aggregate inside a constant.
  ; CHECK: store volatile { i64, [2 x i32] } { i64 1, [2 x i32] zeroinitializer }
  store volatile { i64, [2 x i32] } { i64 1, [2 x i32] undef }, ptr %padded
  %one = load volatile i64, ptr %padded
  call void @put(ptr addrspace(1) %io, i32 15, i64 %one)

  ; The clean-up would fold a truncated address back into this cast, which the back end lacks.
  ; KEPT: trunc i32 %{{.*}} to i1
  %odd = zext i1 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @words, i64 1) to i1) to i64
  call void @put(ptr addrspace(1) %io, i32 16, i64 %odd)

  ; An operand of a phi is made in the block that it comes from, once for both edges.
  ; CHECK: phi i4 [ [[EDGE]], %entry ], [ [[EDGE]], %entry ], [ 1, %other ]
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  switch i64 %x, label %other [ i64 0, label %done
                                i64 -1, label %done ]
other:
  br label %done
done:
  %merged = phi i4 [ ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @words, i64 9) to i4), %entry ], [ ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @words, i64 9) to i4), %entry ], [ 1, %other ]
  %merged.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store i4 %merged, ptr addrspace(1) %merged.to, align 8
  ret void
}
