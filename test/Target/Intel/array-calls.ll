; Intel's GPU compiler aborts on a call that passes an array, and hangs on one that passes a byte in a struct.
; An exported function keeps its signature.
; For back ends 20 and 21, wide parameters go by pointer.
; UNSUPPORTED: llvm-20, llvm-21
; RUN: %opt -passes='spirv-legalize<driver=intel-gpu>' -S %s | FileCheck %s
; RUN: %if intel-gpu %{ %shows-fault tool --driver=intel-gpu,pocl %} %else %{ %check --driver=intel-gpu,pocl %}
; SYMPTOM: IGC: Internal Compiler Error

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8)
declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)

; CHECK-DAG: define internal {{.*}}{ i64, i64 } @square.body({ i64, i64 }
; CHECK-DAG: define [2 x i64] @square([2 x i64]
define i128 @square(i128 %x) noinline {
  %y = mul i128 %x, %x
  ret i128 %y
}

; CHECK-DAG: define internal { i16, i16 } @add({ i16, i32 }
define internal { i8, i1 } @add({ i8, i32 } %pair) noinline {
  %a = extractvalue { i8, i32 } %pair, 0
  %sum = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %a, i8 100)
  ret { i8, i1 } %sum
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %wide = sext i64 %x to i128
  %y = call i128 @square(i128 %wide)
  %high = lshr i128 %y, 50
  %word = trunc i128 %high to i64
  call void @put(ptr addrspace(1) %io, i32 8, i64 %word)
  %byte = trunc i64 %x to i8
  %pair = insertvalue { i8, i32 } zeroinitializer, i8 %byte, 0
  %sum = call { i8, i1 } @add({ i8, i32 } %pair)
  %low = extractvalue { i8, i1 } %sum, 0
  %overflows = extractvalue { i8, i1 } %sum, 1
  %masked = and i8 %low, %byte
  %chosen = select i1 %overflows, i8 %masked, i8 %low
  %result = zext i8 %chosen to i64
  call void @put(ptr addrspace(1) %io, i32 9, i64 %result)
  ret void
}
