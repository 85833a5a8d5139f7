; Each item may write its own copy of a byval argument. pocl has one for the group.
; RUN: %opt -passes=spirv-legalize-shared-arguments -S %s | FileCheck %s
; DEFINE: %{start} = --global 16 --local 16 --arg 'i64[16]' --arg '{i64=10,i64=20,i64=30,i64=40}'
; RUN: spirv-legalize %s --check %{start}
; RUN: %if pocl %{ %shows-fault tool %{start} %}
; SYMPTOM: [1] host 10, device 11

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

%Counts = type { [4 x i64] }

declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK:      [[COPY:%.*]] = alloca %Counts
; CHECK-NEXT: call void @llvm.memcpy{{.*}}[[COPY]], {{.*}} %counts,
define spir_kernel void @run(ptr addrspace(1) %out, ptr byval(%Counts) align 8 %counts) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %index = and i64 %id, 3
  %at = getelementptr i64, ptr %counts, i64 %index
  %old = load i64, ptr %at
  %new = add i64 %old, 1
  store i64 %new, ptr %at
  %first = load i64, ptr %counts
  %to = getelementptr i64, ptr addrspace(1) %out, i64 %id
  store i64 %first, ptr addrspace(1) %to
  ret void
}
