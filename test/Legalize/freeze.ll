; SPIR-V has no freeze, so whatever may make its operand poison is removed.
; RUN: %opt -passes=spirv-legalize-freeze -S %s | FileCheck %s --implicit-check-not='= freeze'
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @constant(
; CHECK-NEXT:    ret i64 0
define i64 @constant() {
  %frozen = freeze i64 poison
  ret i64 %frozen
}

; CHECK-LABEL: @flags(
; CHECK-NEXT:    %sum = add i64 %x, 9223372036854775807
; CHECK-NEXT:    %unfrozen = add nsw i64 %x, 0
define i64 @flags(i64 %x) {
  %sum = add nsw i64 %x, 9223372036854775807
  %unfrozen = add nsw i64 %x, 0
  %frozen = freeze i64 %sum
  ret i64 %frozen
}

; CHECK-LABEL: @shifts(
; CHECK:         and i64 %x, 63
; CHECK:         call i24 @llvm.umin.i24(i24 %short, i24 23)
define i64 @shifts(i64 %x) {
  %shifted = shl i64 1, %x
  %short = trunc i64 %shifted to i24
  %again = lshr i24 -1, %short
  %frozen = freeze i24 %again
  %result = zext i24 %frozen to i64
  ret i64 %result
}

; CHECK-LABEL: @uninitialized(
; CHECK:         call void @llvm.memset{{.*}} %variable, i8 0, i64 16,
define i64 @uninitialized(i64 %x) {
  %variable = alloca [2 x i64]
  %second = getelementptr i64, ptr %variable, i64 1
  store i64 %x, ptr %second
  %value = load i64, ptr %variable
  %frozen = freeze i64 %value
  ret i64 %frozen
}

; CHECK-LABEL: @lanes(
; CHECK:         shufflevector {{.*}} <i32 1, i32 0, i32 0, i32 0>
; CHECK:         and i64 %x, 3
; CHECK:         call i16 @llvm.cttz.i16(i16 %lane, i1 false)
define i64 @lanes(i64 %x) {
  %vector = bitcast i64 %x to <4 x i16>
  %mixed = shufflevector <4 x i16> %vector, <4 x i16> poison, <4 x i32> <i32 1, i32 poison, i32 0, i32 poison>
  %lane = extractelement <4 x i16> %mixed, i64 %x
  %count = call i16 @llvm.cttz.i16(i16 %lane, i1 true)
  %frozen = freeze i16 %count
  %result = zext i16 %frozen to i64
  ret i64 %result
}

; CHECK-LABEL: @callee(
; CHECK:         call i64 @llvm.fptosi.sat.i64.f32(float {{0x7FF0000000000000|\+inf}})
define internal i64 @callee() noinline {
  %number = fptosi float 0x7FF0000000000000 to i64
  ret i64 %number
}

; CHECK-LABEL: @aggregate(
; CHECK:         insertvalue { i64, i64 } zeroinitializer
define i64 @aggregate() {
  %number = call i64 @callee()
  %pair = insertvalue { i64, i64 } undef, i64 %number, 0
  %frozen = freeze { i64, i64 } %pair
  %first = extractvalue { i64, i64 } %frozen, 0
  %second = extractvalue { i64, i64 } %frozen, 1
  %result = or i64 %first, %second
  ret i64 %result
}

; Any value is right, but it must be one value: the store happens, and reads back equal.
define internal i64 @is_stable(ptr addrspace(1) %io, i64 %value) {
  %at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 1)
  store volatile i64 %value, ptr addrspace(1) %at
  %back = load volatile i64, ptr addrspace(1) %at
  store i64 0, ptr addrspace(1) %at
  %difference = xor i64 %back, %value
  ret i64 %difference
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %a = call i64 @constant()
  %a.stable = call i64 @is_stable(ptr addrspace(1) %io, i64 %a)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %a.stable)
  %b = call i64 @flags(i64 %x)
  %b.stable = call i64 @is_stable(ptr addrspace(1) %io, i64 %b)
  call void @put(ptr addrspace(1) %io, i32 9, i64 %b.stable)
  %c = call i64 @shifts(i64 70)
  %c.stable = call i64 @is_stable(ptr addrspace(1) %io, i64 %c)
  call void @put(ptr addrspace(1) %io, i32 10, i64 %c.stable)
  %d = call i64 @uninitialized(i64 %x)
  %d.stable = call i64 @is_stable(ptr addrspace(1) %io, i64 %d)
  call void @put(ptr addrspace(1) %io, i32 11, i64 %d.stable)
  %e = call i64 @lanes(i64 %x)
  %e.stable = call i64 @is_stable(ptr addrspace(1) %io, i64 %e)
  call void @put(ptr addrspace(1) %io, i32 12, i64 %e.stable)
  %f = call i64 @aggregate()
  %f.stable = call i64 @is_stable(ptr addrspace(1) %io, i64 %f)
  call void @put(ptr addrspace(1) %io, i32 13, i64 %f.stable)
  ; Defined values stay what they are.
  %small = and i64 %x, 3
  %defined = call i64 @shifts(i64 %small)
  call void @put(ptr addrspace(1) %io, i32 14, i64 %defined)
  ret void
}
