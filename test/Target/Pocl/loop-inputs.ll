; A load that a loop uses in each iteration stays before the loop: pocl would repeat it after the loop's own stores.
; RUN: %opt -passes=spirv-legalize-loop-inputs -S %s | FileCheck %s
; RUN: %if pocl %{ %shows-fault tool --global 16 --arg 'u64[128]=random' --arg u64=5 %}
; SYMPTOM: [7] host 42799122695743158, device 7902192722684361826
; RUN: spirv-legalize %s --stats --emit=llvm -o /dev/null 2>&1 | grep -E '1 +i64 +volatile load'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK: %first = load volatile i64
; No store comes between this load and its use.
; CHECK: %last = load i64
define spir_kernel void @run(ptr addrspace(1) %rows, i64 %extra) {
entry:
  %some = and i64 %extra, 3
  %length = add i64 %some, 2
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %row = getelementptr [8 x i64], ptr addrspace(1) %rows, i64 %id
  %first = load i64, ptr addrspace(1) %row
  br label %loop
loop:
  %column = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i64, ptr addrspace(1) %row, i64 %column
  %sum = add i64 %column, %first
  %scaled = mul i64 %sum, %id
  store i64 %scaled, ptr addrspace(1) %at
  %next = add i64 %column, 1
  %more = icmp ult i64 %next, %length
  br i1 %more, label %loop, label %done
done:
  %end = getelementptr i64, ptr addrspace(1) %row, i64 7
  %last = load i64, ptr addrspace(1) %end
  %total = add i64 %last, %first
  store i64 %total, ptr addrspace(1) %end
  ret void
}
