; A load that a loop uses in each iteration stays before the loop: pocl would repeat it after the loop's own stores.
; RUN: %opt -passes=spirv-legalize-loop-inputs -S %s | FileCheck %s
; RUN: %if pocl %{ %shows-fault tool --global 16 --arg 'u32[128]=random' --arg u32=5 %}
; RUN: spirv-legalize %s --stats --emit=llvm -o /dev/null 2>&1 | grep -E '1 +i32 +volatile load'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK: %first = load volatile i32
; CHECK: %element = load i32
define spir_kernel void @run(ptr addrspace(1) %rows, i32 %length) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %row = getelementptr [8 x i32], ptr addrspace(1) %rows, i64 %id
  %first = load i32, ptr addrspace(1) %row
  br label %loop
loop:
  %column = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr addrspace(1) %row, i32 %column
  %element = load i32, ptr addrspace(1) %at
  %difference = sub i32 %element, %first
  store i32 %difference, ptr addrspace(1) %at
  %next = add i32 %column, 1
  %more = icmp ult i32 %next, %length
  br i1 %more, label %loop, label %done
done:
  ret void
}
