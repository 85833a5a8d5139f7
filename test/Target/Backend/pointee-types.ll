; The back end shrinks a variable to the pointer that is loaded from its start, unless pins state the types.
; RUN: %opt -passes='spirv-legalize-pointee-types<llc-O0>' -S %s | FileCheck %s
; RUN: %opt -passes='spirv-legalize-pointee-types<emitter=translator>' -S %s | not grep 'getelementptr i8, .*, i32 0'
; RUN: %if backend && llvm-21+ %{ %through-llc %}
; RUN: %check
; RUN: %if llvm-22 && pocl %{ %shows-fault tool %}
; SYMPTOM: [8] host 10587350473720932948, device 9223372036854775807

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; A store shrinks a variable too, if its type holds pointers.
; CHECK-LABEL: @choose(
; CHECK:         %[[VALUE:.*]] = getelementptr i8, ptr %ten, i32 0
; CHECK-NEXT:    %[[PLACE:.*]] = getelementptr i8, ptr %pointers, i32 0
; CHECK-NEXT:    store ptr %[[VALUE]], ptr %[[PLACE]]
; CHECK:         %chosen = load ptr
; CHECK-NEXT:    %[[PIN:.*]] = getelementptr i8, ptr %chosen, i32 0
; CHECK-NEXT:    load i8, ptr %[[PIN]]
define i64 @choose(i64 %x) {
  %pointers = alloca [2 x ptr]
  %ten = alloca i32
  %twenty = alloca i8
  store i32 10, ptr %ten
  store i8 20, ptr %twenty
  %second = getelementptr i8, ptr %pointers, i64 8
  store ptr %ten, ptr %pointers
  store ptr %twenty, ptr %second
  %index = and i64 %x, 1
  %chosen.at = getelementptr ptr, ptr %pointers, i64 %index
  %chosen = load ptr, ptr %chosen.at
  %byte = load i8, ptr %chosen
  store ptr %twenty, ptr %pointers
  %result = zext i8 %byte to i64
  ret i64 %result
}

; A step over pointers misleads it at any distance from the variable.
; CHECK-LABEL: @nested(
; CHECK:         getelementptr [2 x [3 x i64]], ptr %rows
; CHECK-NEXT:    getelementptr [3 x i64], ptr %row,
define i64 @nested(i64 %x) {
  %rows = alloca [2 x [3 x ptr addrspace(4)]]
  %number = alloca i64
  store i64 %x, ptr %number
  %generic = addrspacecast ptr %number to ptr addrspace(4)
  %index = and i64 %x, 1
  %row = getelementptr [2 x [3 x ptr addrspace(4)]], ptr %rows, i64 0, i64 %index
  %cell = getelementptr [3 x ptr addrspace(4)], ptr %row, i64 0, i64 2
  %last = getelementptr i8, ptr %rows, i64 40
  %first = getelementptr i8, ptr %rows, i64 16
  store ptr addrspace(4) %generic, ptr %first
  store ptr addrspace(4) %generic, ptr %last
  %loaded = load ptr addrspace(4), ptr %cell
  %result = load i64, ptr addrspace(4) %loaded
  ret i64 %result
}

; pocl makes a like mistake with a volatile load, from either emitter.
define void @volatile_load(ptr addrspace(1) %to, i64 %x) {
  %slice = alloca [16 x i8], align 8
  store ptr addrspace(1) %to, ptr %slice
  %length.at = getelementptr i8, ptr %slice, i64 8
  store i64 %x, ptr %length.at
  %begin = load volatile ptr addrspace(1), ptr %slice
  %length = load volatile i64, ptr %length.at
  store i64 %length, ptr addrspace(1) %begin
  ret void
}

; A variable that only holds a pointer needs no pin.
; CHECK-LABEL: @run(
; CHECK:         %same = load ptr addrspace(1), ptr %pointer
define spir_kernel void @run(ptr addrspace(1) %io) {
  %slice = alloca [16 x i8], align 8
  %pointer = alloca ptr addrspace(1)
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %own = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store ptr addrspace(1) %own, ptr %slice
  %length.at = getelementptr i8, ptr %slice, i64 8
  store i64 %x, ptr %length.at
  %begin = load ptr addrspace(1), ptr %slice
  store ptr addrspace(1) %begin, ptr %pointer
  %same = load ptr addrspace(1), ptr %pointer
  %length = load i64, ptr %length.at
  store i64 %length, ptr addrspace(1) %same
  %next = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  call void @volatile_load(ptr addrspace(1) %next, i64 %x)
  %chosen = call i64 @choose(i64 %x)
  call void @put(ptr addrspace(1) %io, i32 10, i64 %chosen)
  ret void
}
