; An illegal integer becomes the nearest float, ties to even, in one rounding.
; RUN: %at-width 24 | %opt -passes=spirv-legalize-conversions -S | FileCheck %s --check-prefix=SHORT
; RUN: %at-width 128 | %opt -passes=spirv-legalize-conversions -S \
; RUN:   | FileCheck %s --implicit-check-not='itofp i128' --implicit-check-not='br ' --implicit-check-not=fptrunc
; RUN: %check-widths 9,40,65,128,200
; RUN: %check-widths 40,128 --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; SHORT-LABEL: define internal void @convert(
; SHORT-NEXT:    [[WIDE:%.*]] = sext i24 %a to i32
; SHORT-NEXT:    sitofp i32 [[WIDE]] to double
; CHECK-LABEL: define internal void @convert(
; CHECK:         bitcast i64 %{{.*}} to double
; CHECK:         bitcast i32 %{{.*}} to float
; CHECK:         bitcast i16 %{{.*}} to half
define internal void @convert(ptr addrspace(1) %io, i32 %first, iN %a) {
  %double.signed = sitofp iN %a to double
  %double.unsigned = uitofp iN %a to double
  %float.signed = sitofp iN %a to float
  %float.unsigned = uitofp iN %a to float
  %half.signed = sitofp iN %a to half
  %half.unsigned = uitofp iN %a to half
  %second = add i32 %first, 1
  %third = add i32 %first, 2
  %fourth = add i32 %first, 3
  %to.0 = call ptr addrspace(1) @word(ptr addrspace(1) %io, i32 %first)
  store double %double.signed, ptr addrspace(1) %to.0
  %to.1 = call ptr addrspace(1) @word(ptr addrspace(1) %io, i32 %second)
  store double %double.unsigned, ptr addrspace(1) %to.1
  %to.2 = call ptr addrspace(1) @word(ptr addrspace(1) %io, i32 %third)
  %floats.0 = insertelement <2 x float> poison, float %float.signed, i32 0
  %floats = insertelement <2 x float> %floats.0, float %float.unsigned, i32 1
  store <2 x float> %floats, ptr addrspace(1) %to.2
  %to.3 = call ptr addrspace(1) @word(ptr addrspace(1) %io, i32 %fourth)
  %halves.0 = insertelement <2 x half> poison, half %half.signed, i32 0
  %halves = insertelement <2 x half> %halves.0, half %half.unsigned, i32 1
  store <2 x half> %halves, ptr addrspace(1) %to.3
  ret void
}

; CHECK-LABEL: define internal void @known_small(
; CHECK:         uitofp i8 %{{.*}} to double
define internal void @known_small(ptr addrspace(1) %io, i8 %byte) {
  %a = zext i8 %byte to iN
  %double = sitofp iN %a to double
  %bits = bitcast double %double to i64
  call void @put.word(ptr addrspace(1) %io, i32 7, i64 %bits)
  ret void
}

; The numbers have every length. With their low bits cleared many are ties, which a lowest bit then breaks.
; CHECK-LABEL: @test.i128(
; CHECK:         br label %loop
; CHECK:         br i1
define void @test.iN(ptr addrspace(1) %io) {
entry:
  %byte.word = call i64 @get.word(ptr addrspace(1) %io, i32 4)
  %byte = trunc i64 %byte.word to i8
  call void @known_small(ptr addrspace(1) %io, i8 %byte)
  %full = call iN @get(ptr addrspace(1) %io, i32 0)
  %down = call iN @get.amount(ptr addrspace(1) %io, i32 1)
  %up = call iN @get.amount(ptr addrspace(1) %io, i32 2)
  %short = ashr iN %full, %down
  %round = shl iN %short, %up
  %sticky = or iN %round, 1
  br label %loop
loop:
  %first = phi i32 [ 8, %entry ], [ %next, %loop ]
  %a = phi iN [ %short, %entry ], [ %b, %loop ]
  %b = phi iN [ %round, %entry ], [ %sticky, %loop ]
  call void @convert(ptr addrspace(1) %io, i32 %first, iN %a)
  %next = add i32 %first, 4
  %more = icmp ult i32 %next, 20
  br i1 %more, label %loop, label %done
done:
  ret void
}
