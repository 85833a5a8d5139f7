; A null pointer is the number 0 in a cast, in a struct and in memory, and no variable's address is.
; RUN: %opt -passes=spirv-legalize-null-addresses -S %s | FileCheck %s
; RUN: %if mesa %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: [8] host 1, device 0
; RUN: %check --limb-bits=32

; A driver whose null is 0 folds the encoding away.
; RUN: %opt -passes='spirv-legalize-null-addresses,function(early-cse,instcombine<no-verify-fixpoint>)' -S %s | FileCheck %s --check-prefix=FOLDED
; FOLDED-LABEL: @as_number(
; FOLDED-NEXT:    ptrtoint ptr %p
; FOLDED-NEXT:    ret i64

target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

@tile = internal addrspace(3) global [4 x i32] undef

; CHECK-LABEL: @as_number(
; CHECK:         %[[IS_NULL:.*]] = icmp eq ptr %p, null
; CHECK:         %[[ENCODED:.*]] = select i1 %[[IS_NULL]], ptr
; CHECK-NEXT:    ptrtoint ptr %[[ENCODED]] to i64
define i64 @as_number(ptr %p) {
  %number = ptrtoint ptr %p to i64
  ret i64 %number
}

define internal { ptr, i32 } @find(ptr %p, i1 %is.there) noinline {
  br i1 %is.there, label %yes, label %no
yes:
  %found = insertvalue { ptr, i32 } { ptr poison, i32 1 }, ptr %p, 0
  ret { ptr, i32 } %found
no:
  ret { ptr, i32 } zeroinitializer
}

define void @put_bit(ptr addrspace(1) %io, i32 %slot, i1 %bit) {
  %word = zext i1 %bit to i64
  call void @put(ptr addrspace(1) %io, i32 %slot, i64 %word)
  ret void
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %variable = alloca i64
  %table = alloca [2 x ptr]
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  store i64 %x, ptr %variable
  %odd = trunc i64 %x to i1
  %pair = call { ptr, i32 } @find(ptr %variable, i1 %odd)
  %maybe = extractvalue { ptr, i32 } %pair, 0
  %in.struct = icmp eq ptr %maybe, null
  call void @put_bit(ptr addrspace(1) %io, i32 8, i1 %in.struct)

  %number = call i64 @as_number(ptr %maybe)
  %in.cast = icmp eq i64 %number, 0
  call void @put_bit(ptr addrspace(1) %io, i32 9, i1 %in.cast)

  store [2 x i64] zeroinitializer, ptr %table
  store ptr %variable, ptr %table
  %index = and i64 %x, 1
  %at = getelementptr ptr, ptr %table, i64 %index
  %loaded = load ptr, ptr %at
  %in.memory = icmp eq ptr %loaded, null
  call void @put_bit(ptr addrspace(1) %io, i32 10, i1 %in.memory)
  %valid = select i1 %in.memory, ptr %variable, ptr %loaded
  %value = load i64, ptr %valid
  call void @put(ptr addrspace(1) %io, i32 11, i64 %value)

  %local = select i1 %odd, ptr addrspace(3) @tile, ptr addrspace(3) null
  %local.number = ptrtoint ptr addrspace(3) %local to i64
  %in.local = icmp eq i64 %local.number, 0
  call void @put_bit(ptr addrspace(1) %io, i32 12, i1 %in.local)

  ; A number that is no address comes back from a pointer.
  %tag = select i1 %odd, i64 %x, i64 -2147483649
  %tagged = inttoptr i64 %tag to ptr
  %same = call i64 @as_number(ptr %tagged)
  call void @put(ptr addrspace(1) %io, i32 13, i64 %same)
  ret void
}
