; A vector that SPIR-V lacks is a list of lanes, so moving lanes about costs nothing.
; RUN: %opt -passes=spirv-legalize-types -S %s | FileCheck %s --implicit-check-not='{{<(1|5|32) x |x i(65|128)>}}'
; RUN: %check

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: define i32 @moves(i32 %x)
; CHECK-NEXT:    ret i32 %x
define i32 @moves(i32 %x) {
  %one = insertelement <1 x i32> poison, i32 %x, i32 0
  %five = shufflevector <1 x i32> %one, <1 x i32> <i32 7>, <5 x i32> <i32 1, i32 poison, i32 1, i32 0, i32 1>
  %lane = extractelement <5 x i32> %five, i64 3
  ret i32 %lane
}

; CHECK-LABEL:   @run(
; CHECK-COUNT-4:   insertelement <4 x i8>
define spir_kernel void @run(ptr addrspace(1) %io) {
  %word.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %word = load i32, ptr addrspace(1) %word.at, align 8
  %moved = call i32 @moves(i32 %word)
  %moved.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  store i32 %moved, ptr addrspace(1) %moved.to, align 8

  ; From a long vector to a legal one, and back to an illegal one.
  %long.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 1)
  %long = load <32 x i8>, ptr addrspace(1) %long.at, align 8
  %some = shufflevector <32 x i8> %long, <32 x i8> zeroinitializer, <4 x i32> <i32 31, i32 0, i32 40, i32 17>
  %some.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 17)
  store <4 x i8> %some, ptr addrspace(1) %some.to, align 8
  %five = shufflevector <4 x i8> %some, <4 x i8> <i8 1, i8 2, i8 3, i8 4>, <5 x i32> <i32 3, i32 7, i32 1, i32 0, i32 4>
  %five.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 18)
  store <5 x i8> %five, ptr addrspace(1) %five.to, align 8

  %wide.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 6)
  %wide = load <2 x i128>, ptr addrspace(1) %wide.at, align 8
  %swapped = shufflevector <2 x i128> %wide, <2 x i128> <i128 -3, i128 4>, <2 x i32> <i32 2, i32 0>
  %first = trunc i32 %word to i1
  %chosen = select i1 %first, <2 x i128> %wide, <2 x i128> %swapped
  %chosen.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 20)
  store <2 x i128> %chosen, ptr addrspace(1) %chosen.to, align 8

  ; In memory, these lanes start at any bit.
  %packed.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  %packed = load <3 x i65>, ptr addrspace(1) %packed.at, align 8
  %second = extractelement <3 x i65> %packed, i32 1
  %changed = insertelement <3 x i65> %packed, i65 %second, i32 2
  %changed.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 24)
  store <3 x i65> %changed, ptr addrspace(1) %changed.to, align 8
  ret void
}
