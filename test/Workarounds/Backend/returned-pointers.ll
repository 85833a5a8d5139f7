; A parameter that is only returned goes through a number, which has no pointee type to disagree about.
; RUN: %opt -passes=spirv-legalize-returned-pointers -S %s | FileCheck %s
; DEFINE: %{launch} = --global 1 --arg 'u64[1]'
; RUN: %if llvm-22+ %{ %shows-fault tool %{launch} %} %else %{ spirv-legalize %s --check %{launch} %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"


; CHECK-LABEL: @same(
; CHECK-NEXT:    ptrtoint
; CHECK-NEXT:    inttoptr
define internal ptr @same(ptr %address) noinline {
  ret ptr %address
}

; CHECK-LABEL: @filled(
; CHECK:         ret ptr %address
define ptr @filled(ptr %address) noinline {
  store i64 7, ptr %address
  ret ptr %address
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %variable = alloca { i64, i32 }, align 8
  %first = call ptr @same(ptr %variable)
  store volatile i32 7, ptr %first
  %word = load volatile i32, ptr %first
  %value = zext i32 %word to i64
  store i64 %value, ptr addrspace(1) %io
  ret void
}
