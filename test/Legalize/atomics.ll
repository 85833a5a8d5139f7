; Atomics that devices lack become a compare-and-swap loop on the word that holds the value.
; RUN: %opt -passes=spirv-legalize-atomics -S %s | FileCheck %s
; RUN: %check
; RUN: %check --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)
declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK-LABEL: @byte_add(
; CHECK:         load atomic i32,
; CHECK:         add i8
; CHECK:         cmpxchg ptr addrspace(1) {{.*}}, i32 {{.*}} acq_rel acquire
define i8 @byte_add(ptr addrspace(1) %p, i8 %x) {
  %old = atomicrmw add ptr addrspace(1) %p, i8 %x acq_rel
  ; The loop splits the entry block, in which this must stay.
  %variable = alloca i8
  store volatile i8 %old, ptr %variable
  %copy = load volatile i8, ptr %variable
  ret i8 %copy
}

; CHECK-LABEL: @short_swap(
; CHECK:         icmp eq i16 {{.*}}, %expected
; CHECK:         cmpxchg ptr addrspace(1) {{.*}}, i32
define { i16, i1 } @short_swap(ptr addrspace(1) %p, i16 %expected) {
  %result = cmpxchg ptr addrspace(1) %p, i16 %expected, i16 4660 seq_cst seq_cst
  ret { i16, i1 } %result
}

; CHECK-LABEL: @byte_copy(
; CHECK:         load atomic i32, {{.*}} acquire
; CHECK:         cmpxchg ptr addrspace(1) {{.*}}, i32 {{.*}} release monotonic
define void @byte_copy(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %byte = load atomic i8, ptr addrspace(1) %from acquire, align 1
  store atomic i8 %byte, ptr addrspace(1) %to release, align 1
  ret void
}

; CHECK-LABEL: @nand(
; CHECK-NOT:     ptrtoint
; CHECK:         cmpxchg ptr addrspace(1) %p, i32
define i32 @nand(ptr addrspace(1) %p, i32 %x) {
  %old = atomicrmw nand ptr addrspace(1) %p, i32 %x monotonic
  ret i32 %old
}

; CHECK-LABEL: @floats(
; CHECK-NOT:     atomicrmw
; CHECK:         fadd float
; CHECK-NOT:     atomicrmw
; CHECK:         @llvm.maxnum.f32
; CHECK-NOT:     atomicrmw
; CHECK:         ret float
define float @floats(ptr addrspace(1) %p, float %x) {
  store atomic float 1.5, ptr addrspace(1) %p monotonic, align 4
  %a = atomicrmw fadd ptr addrspace(1) %p, float %x monotonic
  %b = atomicrmw fmax ptr addrspace(1) %p, float 3.0 monotonic
  %c = atomicrmw xchg ptr addrspace(1) %p, float %b monotonic
  ret float %c
}

; CHECK-LABEL: @native(
; CHECK-NEXT:    atomicrmw umax ptr addrspace(1) %p, i32 %x monotonic
define i32 @native(ptr addrspace(1) %p, i32 %x) {
  %old = atomicrmw umax ptr addrspace(1) %p, i32 %x monotonic
  ret i32 %old
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  %byte = trunc i64 %x to i8
  %word = trunc i64 %x to i32
  ; All items add to the four bytes of one word.
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %lane = and i64 %id, 3
  %counters = getelementptr i64, ptr addrspace(1) %io, i64 63
  %counter = getelementptr i8, ptr addrspace(1) %counters, i64 %lane
  call i8 @byte_add(ptr addrspace(1) %counter, i8 %byte)
  %a = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 1)
  %a.byte = getelementptr i8, ptr addrspace(1) %a, i64 %lane
  %old = call i8 @byte_add(ptr addrspace(1) %a.byte, i8 %byte)
  %old.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i8 %old, ptr addrspace(1) %old.to, align 8
  ; Half of the swaps fail.
  %b = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %b.short = getelementptr i16, ptr addrspace(1) %b, i64 %lane
  %present = load i16, ptr addrspace(1) %b.short
  %short = trunc i64 %x to i16
  %error = and i16 %short, 1
  %expected = xor i16 %present, %error
  %swapped = call { i16, i1 } @short_swap(ptr addrspace(1) %b.short, i16 %expected)
  %swapped.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 9)
  store { i16, i1 } %swapped, ptr addrspace(1) %swapped.to, align 8
  %c = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 3)
  %c.byte = getelementptr i8, ptr addrspace(1) %c, i64 6
  call void @byte_copy(ptr addrspace(1) %c.byte, ptr addrspace(1) %a.byte)
  %d = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 4)
  %nand = call i32 @nand(ptr addrspace(1) %d, i32 %word)
  %nand.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i32 %nand, ptr addrspace(1) %nand.to, align 8
  %e = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 5)
  %real = sitofp i8 %byte to float
  %float = call float @floats(ptr addrspace(1) %e, float %real)
  %float.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 11)
  store float %float, ptr addrspace(1) %float.to, align 8
  %f = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 6)
  %native = call i32 @native(ptr addrspace(1) %f, i32 %word)
  %native.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i32 %native, ptr addrspace(1) %native.to, align 8
  ret void
}
