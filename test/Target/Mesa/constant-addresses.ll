; Mesa cannot read the OpSpecConstantOp that a cast between a constant address and a number becomes.
; RUN: %link && spirv-legalize %t.bc --emit=spirv-asm | not grep OpSpecConstantOp
; RUN: %opt -passes=spirv-legalize-constant-addresses -S %s | FileCheck %s
; RUN: %if mesa %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: spirv_to_nir failed

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

@table = internal addrspace(2) constant [2 x i64] [i64 1, i64 2], align 8

; CHECK:     [[DIMENSIONS:%.*]] = call {{.*}} @_Z12get_work_dimv
; CHECK:     [[ZERO:%.*]] = lshr i32 [[DIMENSIONS]], 2
; CHECK-DAG: xor i32 [[ZERO]], 16
; CHECK-DAG: getelementptr i8, ptr addrspace(2) @table, i32 [[ZERO]]
define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %odd = trunc i64 %x to i1
  %either = select i1 %odd, ptr addrspace(1) inttoptr (i64 8589934608 to ptr addrspace(1)), ptr addrspace(1) null
  %number = ptrtoint ptr addrspace(1) %either to i64
  call void @put(ptr addrspace(1) %io, i32 8, i64 %number)
  %marker = select i1 %odd, ptr addrspace(1) null, ptr addrspace(1) inttoptr (i64 -1 to ptr addrspace(1))
  %ones = ptrtoint ptr addrspace(1) %marker to i64
  call void @put(ptr addrspace(1) %io, i32 10, i64 %ones)
  %moved = add i64 %x, ptrtoint (ptr addrspace(2) @table to i64)
  %low = and i64 %moved, 7
  call void @put(ptr addrspace(1) %io, i32 9, i64 %low)
  ret void
}
