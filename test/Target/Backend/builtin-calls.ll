; A query is no import, in either spelling.
; RUN: %if llvm-20 || llvm-21 %{ %opt -passes=spirv-legalize-builtin-calls -S %s | FileCheck %s %}
; RUN: spirv-legalize %s -o %t.spv && spirv-dis %t.spv | not grep '"_Z.*" Import'
; RUN: spirv-run %t.spv --global 1,2 --local 1,2 --arg 'u64[2]' | grep '= 2, 3$'
; RUN: %if llvm-20 || llvm-21 %{ spirv-legalize %s --emitter=backend --driver=none --no-workaround=builtin-calls --emit=spirv-asm | grep '"_Z.*" Import' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i32 @_Z12get_work_dimv()
declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)

; CHECK: %[[IDS:.*]] = load <3 x i64>, ptr addrspace(7) @__spirv_BuiltInLocalInvocationId
; CHECK: extractelement <3 x i64> %[[IDS]], i32 1
; CHECK: load i32, ptr addrspace(7) @__spirv_BuiltInWorkDim
define spir_kernel void @run(ptr addrspace(1) %io) {
  %id = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
  %dimensions = call spir_func i32 @_Z12get_work_dimv()
  %wide = zext i32 %dimensions to i64
  %sum = add i64 %id, %wide
  %to = getelementptr i64, ptr addrspace(1) %io, i64 %id
  store i64 %sum, ptr addrspace(1) %to, align 8
  ret void
}
