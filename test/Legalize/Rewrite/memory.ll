; An access touches exactly the bytes of its value, in legal pieces. The buffer is random, so a stray store shows.
; RUN: %opt -passes=spirv-legalize-types -S %s | FileCheck %s --implicit-check-not=' load ' --implicit-check-not=' store '
; RUN: %check -o %t.spv && %keeps-stores %t.spv
; RUN: %check --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @three_bytes(
; CHECK:         load i16, ptr addrspace(1) %from, align 4
; CHECK-NEXT:    zext
; CHECK-NEXT:    getelementptr inbounds i8, ptr addrspace(1) %from, i32 2
; CHECK-NEXT:    load i8, {{.*}}, align 2
; CHECK:         store i16 {{.*}} %to, align 1
; CHECK:         store i8 {{.*}}, align 1
define void @three_bytes(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %value = load i24, ptr addrspace(1) %from, align 4
  store i24 %value, ptr addrspace(1) %to, align 1
  ret void
}

; The unused bits of the last byte are stored as zeros, although the limb's padding is dirty.
; CHECK-LABEL: @nine_bytes(
; CHECK:         load i64, ptr addrspace(1) %from, align 8
; CHECK:         load i8, {{.*}}, align 8
; CHECK:         and i64 %{{.*}}, 1{{$}}
; CHECK:         store i64 {{.*}} %to, align 2
; CHECK:         store i8 {{.*}}, align 2
define void @nine_bytes(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %bytes = load i72, ptr addrspace(1) %from, align 8
  %value = trunc i72 %bytes to i65
  store i65 %value, ptr addrspace(1) %to, align 2
  ret void
}

; Each piece keeps what holds for the whole; type-based aliasing does not.
; CHECK-LABEL:   @qualified(
; CHECK:           load volatile i32, {{.*}}, align 8, !alias.scope !{{[0-9]+$}}
; CHECK:           load volatile i16, {{.*}}, align 4, !alias.scope !{{[0-9]+$}}
; CHECK:           load volatile i8, {{.*}}, align 2, !alias.scope !{{[0-9]+$}}
; CHECK-COUNT-3:   store volatile {{.*}}, !nontemporal
define void @qualified(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %value = load volatile i56, ptr addrspace(1) %from, align 8, !alias.scope !0, !tbaa !3
  store volatile i56 %value, ptr addrspace(1) %to, align 1, !nontemporal !{i32 1}
  ret void
}

; A bool is a byte, and a vector of bools is their bits.
; CHECK-LABEL: @bools(
; CHECK:         load i8,
; CHECK:         store i8
; CHECK:         store i8
define void @bools(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %byte = load i8, ptr addrspace(1) %from
  %lanes = bitcast i8 %byte to <8 x i1>
  %some = shufflevector <8 x i1> %lanes, <8 x i1> poison, <3 x i32> <i32 7, i32 0, i32 2>
  store <3 x i1> %some, ptr addrspace(1) %to, align 1
  %one = extractelement <8 x i1> %lanes, i32 5
  %after = getelementptr i8, ptr addrspace(1) %to, i32 2
  store i1 %one, ptr addrspace(1) %after
  ret void
}

; The bytes between the fields stay as they were.
; CHECK-LABEL: @fields(
; CHECK:         load i8, ptr addrspace(1) %from
; CHECK:         getelementptr inbounds i8, ptr addrspace(1) %from, i32 8
; CHECK-NEXT:    load i32,
; CHECK:         load i8,
; CHECK:         getelementptr inbounds i8, ptr addrspace(1) %from, i32 16
; CHECK-NEXT:    load i16,
; CHECK-COUNT-4: store i
define void @fields(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %value = load { i8, i40, {}, i16 }, ptr addrspace(1) %from, align 8
  store { i8, i40, {}, i16 } %value, ptr addrspace(1) %to, align 8
  ret void
}

declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

define spir_kernel void @run(ptr addrspace(1) %io) {
  %from = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %a = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  %a.odd = getelementptr i8, ptr addrspace(1) %a, i32 3
  call void @three_bytes(ptr addrspace(1) %a.odd, ptr addrspace(1) %from)
  %b = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  %b.even = getelementptr i8, ptr addrspace(1) %b, i32 6
  call void @nine_bytes(ptr addrspace(1) %b.even, ptr addrspace(1) %from)
  %c = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  %c.odd = getelementptr i8, ptr addrspace(1) %c, i32 5
  call void @qualified(ptr addrspace(1) %c.odd, ptr addrspace(1) %from)
  %d = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 18)
  call void @bools(ptr addrspace(1) %d, ptr addrspace(1) %from)
  %e = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 20)
  call void @fields(ptr addrspace(1) %e, ptr addrspace(1) %from)
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
!3 = !{!4, !4, i64 0}
!4 = !{!"number", !5, i64 0}
!5 = !{!"root"}
