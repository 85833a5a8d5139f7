; An address from a table is a real one, also when it is read as a number, in a callee or from a copy.
; UNSUPPORTED: rusticl
; RUN: %opt -passes=spirv-legalize-table-loads,spirv-legalize-address-initializers,spirv-legalize-address-spaces -S %s | FileCheck %s
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

%Span = type { ptr addrspace(1), ptr addrspace(1), i32 }

@data = internal addrspace(1) constant [4 x i64] [i64 1, i64 2, i64 3, i64 4]
@spans = internal addrspace(1) constant [2 x %Span] [
  %Span { ptr addrspace(1) @data, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @data, i64 4), i32 5 },
  %Span { ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @data, i64 1), ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @data, i64 3), i32 6 }
]

; CHECK-LABEL:   define internal i64 @size(
; CHECK:           select i1
define internal i64 @size(ptr addrspace(1) %span) noinline {
  %begin = load i64, ptr addrspace(1) %span
  %end.at = getelementptr i8, ptr addrspace(1) %span, i64 8
  %end = load i64, ptr addrspace(1) %end.at
  %size = sub i64 %end, %begin
  ret i64 %size
}

; CHECK-LABEL:   @run(
; CHECK:           call spir_func void @legalize.fill()
; CHECK:           %tag = load i32,
define spir_kernel void @run(ptr addrspace(1) %io) {
  %copy = alloca [2 x i64]
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 1
  %span = getelementptr %Span, ptr addrspace(1) @spans, i64 %index
  %size = call i64 @size(ptr addrspace(1) %span)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %size)

  call void @llvm.memcpy.p0.p1.i64(ptr %copy, ptr addrspace(1) %span, i64 16, i1 false)
  %begin = load i64, ptr %copy
  %end.at = getelementptr i64, ptr %copy, i64 1
  %end = load i64, ptr %end.at
  %copied.size = sub i64 %end, %begin
  call void @put(ptr addrspace(1) %io, i32 9, i64 %copied.size)

  ; clang reaches a global through a generic pointer.
  %tag.at = getelementptr %Span, ptr addrspace(4) addrspacecast (ptr addrspace(1) @spans to ptr addrspace(4)), i64 %index, i32 2
  %tag = load i32, ptr addrspace(4) %tag.at
  %tag.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i32 %tag, ptr addrspace(1) %tag.to, align 8
  ret void
}
