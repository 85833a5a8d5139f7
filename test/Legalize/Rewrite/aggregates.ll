; An aggregate is a list of leaves. The back end crashes on a phi, a select or a member that is an aggregate.
; RUN: %opt -passes=spirv-legalize-types -S %s \
; RUN:   | FileCheck %s %if !llvm-23+ %{--check-prefixes=CHECK,LEAVES%} --implicit-check-not='{{(phi|freeze|select i1 %[a-z]+,) [[{%]}}'
; RUN: %check -o %t.spv && %keeps-stores %t.spv

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

%Record = type { i24, [2 x i65], { float, i1 } }

; CHECK-LABEL: @legal_members(
; CHECK-DAG:     extractvalue { i32, [2 x i16] } %a, 1, 1
; CHECK-DAG:     select i1 %first, i32
; CHECK-DAG:     select i1 %first, i16
define [2 x i16] @legal_members(i1 %first, { i32, [2 x i16] } %a, { i32, [2 x i16] } %b) noinline {
  %chosen = select i1 %first, { i32, [2 x i16] } %a, { i32, [2 x i16] } %b
  %frozen = freeze { i32, [2 x i16] } %chosen
  %member = extractvalue { i32, [2 x i16] } %frozen, 1
  ret [2 x i16] %member
}

; Before LLVM 23, the back end misreads the members of a stored array of structs.
; CHECK-LABEL:   @store_records(
; LEAVES-COUNT-4:  store i32
define void @store_records(ptr addrspace(1) %to, i32 %x) {
  %records = insertvalue [2 x { i32, i32 }] zeroinitializer, i32 %x, 1, 1
  store [2 x { i32, i32 }] %records, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL:   @run(
; CHECK:         loop:
; CHECK-NEXT:      %i = phi i32
; CHECK-NEXT:      phi i32
; CHECK-COUNT-4:   phi i64
; CHECK-NEXT:      phi float
; CHECK-NEXT:      phi i1
; Intel's runtime corrupts a phi of three bytes.
; CHECK-NEXT:      phi i32
define spir_kernel void @run(ptr addrspace(1) %io) {
entry:
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %first = trunc i64 %x to i1
  %a.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 1)
  %a = load { i32, [2 x i16] }, ptr addrspace(1) %a.at, align 8
  %b.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %b = load { i32, [2 x i16] }, ptr addrspace(1) %b.at, align 8
  %member = call [2 x i16] @legal_members(i1 %first, { i32, [2 x i16] } %a, { i32, [2 x i16] } %b)
  %member.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store [2 x i16] %member, ptr addrspace(1) %member.to, align 8
  %records.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 32)
  %word = trunc i64 %x to i32
  call void @store_records(ptr addrspace(1) %records.to, i32 %word)
  %wide = sext i64 %x to i65
  %start = insertvalue %Record { i24 -5, [2 x i65] [i65 poison, i65 -7], { float, i1 } { float 1.0, i1 true } }, i65 %wide, 1, 0
  %color.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 3)
  %color = load <3 x i8>, ptr addrspace(1) %color.at, align 8
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %record = phi %Record [ %start, %entry ], [ %either, %loop ]
  %bytes = phi <3 x i8> [ %color, %entry ], [ %tripled, %loop ]
  %tripled = mul <3 x i8> %bytes, <i8 3, i8 5, i8 7>
  %pair = extractvalue %Record %record, 1
  %left = extractvalue [2 x i65] %pair, 0
  %right = extractvalue %Record %record, 1, 1
  %sum = add i65 %left, %right
  %new.pair = insertvalue [2 x i65] %pair, i65 %sum, 1
  %updated = insertvalue %Record %record, [2 x i65] %new.pair, 1
  %either = select i1 %first, %Record %updated, %Record %record
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %done
done:
  ; Both the old and the new value are still in use.
  %record.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store %Record %record, ptr addrspace(1) %record.to, align 8
  %updated.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 20)
  store %Record %updated, ptr addrspace(1) %updated.to, align 8
  %tripled.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 30)
  store <3 x i8> %tripled, ptr addrspace(1) %tripled.to, align 8
  ret void
}
