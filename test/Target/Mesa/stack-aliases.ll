; Mesa misses a direct store to a variable between a store and a load through a chosen pointer.
; RUN: %opt -passes=spirv-legalize-stack-aliases -S %s | FileCheck %s
; RUN: %if mesa %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: [8] host 7, device 10587350473720932948

target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK-LABEL: @run(
; CHECK:         ptrtoint ptr %first
; CHECK-NOT:     ptrtoint ptr %plain
; CHECK-NOT:     store i64 {{.*}}, ptr %first
; CHECK:         store i64 %x, ptr %plain
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %first = alloca i64
  %second = alloca i64
  %plain = alloca i64
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  store i64 0, ptr %first
  store i64 0, ptr %second
  %odd = trunc i64 %x to i1
  br i1 %odd, label %other, label %join
other:
  call void @put(ptr addrspace(1) %io, i32 9, i64 1)
  br label %join
join:
  %chosen = phi ptr [ %first, %entry ], [ %second, %other ]
  store i64 %x, ptr %plain
  %y = load i64, ptr %plain
  store i64 %y, ptr %chosen
  store i64 7, ptr %first
  %seen = load i64, ptr %chosen
  call void @put(ptr addrspace(1) %io, i32 8, i64 %seen)
  ret void
}
