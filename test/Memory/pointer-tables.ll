; Tables of addresses in each address space, as numbers, and in a ring.
; UNSUPPORTED: rusticl
; RUN: %opt -passes=spirv-legalize-table-loads,spirv-legalize-address-initializers,spirv-legalize-address-spaces -S %s | FileCheck %s
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK: @first = internal global %Node { ptr inttoptr (i64 -2434052456866251 to ptr), i128 -5 }
@text = internal addrspace(2) constant [6 x i8] c"spirv\00"
@words = internal addrspace(2) constant [4 x ptr addrspace(2)] [ptr addrspace(2) @text, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @text, i64 3), ptr addrspace(2) @text, ptr addrspace(2) null]
@values = internal addrspace(1) constant [3 x i64] [i64 10, i64 20, i64 30]
@number = internal addrspace(1) constant i64 ptrtoint (ptr addrspace(1) @values to i64)

; A ring in address space 0, with a wide number beside each pointer.
%Node = type { ptr, i128 }
@first = internal constant %Node { ptr @second, i128 -5 }
@second = internal constant %Node { ptr @first, i128 36893488147419103239 }

; CHECK-LABEL: define internal i8 @initial(
; CHECK:         select i1 {{.*}}, ptr addrspace(2) @text
define internal i8 @initial(ptr addrspace(2) %table, i64 %index) noinline {
  %at = getelementptr ptr addrspace(2), ptr addrspace(2) %table, i64 %index
  %word = load ptr addrspace(2), ptr addrspace(2) %at
  %missing = icmp eq ptr addrspace(2) %word, null
  br i1 %missing, label %none, label %some
some:
  %letter = load i8, ptr addrspace(2) %word
  ret i8 %letter
none:
  ret i8 63
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %copy = alloca %Node
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %index = and i64 %x, 3
  %letter = call i8 @initial(ptr addrspace(2) @words, i64 %index)
  %letter.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i8 %letter, ptr addrspace(1) %letter.to, align 8
  %base = load i64, ptr addrspace(1) @number
  %moved = add i64 %base, 16
  %third = inttoptr i64 %moved to ptr addrspace(1)
  %thirty = load i64, ptr addrspace(1) %third
  call void @put(ptr addrspace(1) %io, i32 9, i64 %thirty)
  %odd = trunc i64 %x to i1
  %start = select i1 %odd, ptr @first, ptr @second
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %start, i64 24, i1 false)
  %next = load ptr, ptr %copy
  %node = load %Node, ptr %next
  %payload = extractvalue %Node %node, 1
  %payload.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i128 %payload, ptr addrspace(1) %payload.to, align 8
  %back = extractvalue %Node %node, 0
  %closed = icmp eq ptr %back, %start
  %closed.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i1 %closed, ptr addrspace(1) %closed.to, align 8
  ret void
}
