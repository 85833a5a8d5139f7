; The optimizer turns a table of pointers into one of distances, which no initializer can hold. It is turned back.
; RUN: %opt -passes=spirv-legalize-relative-tables -S %s \
; RUN:   | FileCheck %s --implicit-check-not='call {{.*}}load.relative' --implicit-check-not=ptrtoint
; RUN: spirv-legalize %s --run --global 3 --arg 'u64[]=1,0,1' | FileCheck %s --check-prefix=RESULT

; RESULT: 21, 10, 21{{$}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK: @rows.absolute = internal constant [2 x ptr] [ptr @first, ptr getelementptr (i8, ptr @second, i64 8)]
@first = private constant [2 x i64] [i64 10, i64 11]
@second = private constant [2 x i64] [i64 20, i64 21]
@rows = private constant [2 x i32] [
  i32 trunc (i64 sub (i64 ptrtoint (ptr @first to i64), i64 ptrtoint (ptr @rows to i64)) to i32),
  i32 trunc (i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @second, i64 8) to i64), i64 ptrtoint (ptr @rows to i64)) to i32)
]

; CHECK-LABEL: @run(
; CHECK:         [[INDEX:%.*]] = ashr i64 %offset, 2
; CHECK-NEXT:    getelementptr ptr, ptr @rows.absolute, i64 [[INDEX]]
define spir_kernel void @run(ptr addrspace(1) %io) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i64, ptr addrspace(1) %io, i64 %id
  %index = load i64, ptr addrspace(1) %own
  %offset = shl i64 %index, 2
  %row = call ptr @llvm.load.relative.i64(ptr @rows, i64 %offset)
  %value = load i64, ptr %row
  store i64 %value, ptr addrspace(1) %own
  ret void
}
