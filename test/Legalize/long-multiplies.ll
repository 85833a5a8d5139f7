; A multiply of many limbs calls one shared loop, unless an operand is known to be short.
; RUN: %at-width 1000 | %opt -passes=spirv-legalize-long-multiplies -S \
; RUN:   | FileCheck %s --implicit-check-not='mul i1000' --implicit-check-not='@legalize'
; RUN: %at-width 512 | %opt -passes=spirv-legalize-long-multiplies -S \
; RUN:   | FileCheck %s --check-prefix=UNROLLED --implicit-check-not='@legalize'
; RUN: %check-widths 1000
; RUN: %check-widths 400 --limb-bits=32

; UNROLLED: %product = mul i512 %a, %b

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL:   @test.i1000(
; CHECK-COUNT-3:   alloca [17 x i64]
; CHECK-NOT:       alloca
; CHECK-COUNT-2:   call spir_func void @legalize.multiply.long(ptr %{{.*}}, i32 16)
; CHECK:           %scaled = mul i1000 %a, %short
; CHECK:         define internal spir_func void @legalize.multiply.long(
define void @test.iN(ptr addrspace(1) %io) {
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %b = call iN @get(ptr addrspace(1) %io, i32 1)
  %product = mul iN %a, %b
  %again = mul iN %product, %a
  call void @put(ptr addrspace(1) %io, i32 8, iN %product)
  call void @put(ptr addrspace(1) %io, i32 9, iN %again)
  %word = call i64 @get.word(ptr addrspace(1) %io, i32 2)
  %short = sext i64 %word to iN
  %scaled = mul iN %a, %short
  call void @put(ptr addrspace(1) %io, i32 10, iN %scaled)
  ret void
}
