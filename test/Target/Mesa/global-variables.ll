; Mesa cannot build an initialized variable in global memory, so read-only data goes to constant memory.
; RUN: %link && spirv-legalize %t.bc --emit=llvm | FileCheck %s
; RUN: %if mesa %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: spirv_to_nir failed
; RUN: sed 's/) constant/) global/' %s | %exits 1 spirv-legalize - --driver=mesa --limb-bits=32 -o %t.spv 2>&1 \
; RUN:   | grep 'needs variables in global memory, which Mesa lacks'
; RUN: spirv-legalize %t.bc -o %t.spv --requirements | not grep Mesa
; RUN: sed 's/) constant/) global/' %s | spirv-legalize - -o %t.spv --requirements | grep "other than Mesa.*'table' is a variable"

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK: @table = addrspace(2) constant
@table = addrspace(1) constant [4 x i64] [i64 2, i64 3, i64 5, i64 7]

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 3
  %at = getelementptr i64, ptr addrspace(1) @table, i64 %index
  %word = load i64, ptr addrspace(1) %at
  call void @put(ptr addrspace(1) %io, i32 8, i64 %word)
  ret void
}
