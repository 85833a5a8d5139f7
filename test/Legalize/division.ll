; A division takes the cheapest form that its operands allow.
; RUN: %at-width 24 | %opt -passes=spirv-legalize-division -S | FileCheck %s --check-prefix=SHORT
; RUN: %at-width 128 | %opt -passes=spirv-legalize-division -S \
; RUN:   | FileCheck %s --implicit-check-not='{{(div|rem)}} i128' --implicit-check-not='call {{.*}}@legalize.divide.i128'
; RUN: %at-width 320 | %opt -passes=spirv-legalize-division -S | FileCheck %s --check-prefix=LONG
; RUN: %check-widths 9,24,65,128,320
; RUN: %check-widths 40,96 --limb-bits=32

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; Quotient and remainder share one call.
; CHECK-LABEL: define internal void @unsigned(
; CHECK:         call {{.*}} @legalize.divide.i128(
; SHORT-LABEL: define internal void @unsigned(
; SHORT:         zext i24 %a to i32
; SHORT:         udiv i32
; LONG-LABEL:  define internal void @unsigned(
; LONG:          call {{.*}} @legalize.divide.long({{.*}}, i32 5)
define internal void @unsigned(ptr addrspace(1) %io, iN %a, iN %b) {
  %quotient = udiv iN %a, %b
  %remainder = urem iN %a, %b
  call void @put(ptr addrspace(1) %io, i32 8, iN %quotient)
  call void @put(ptr addrspace(1) %io, i32 9, iN %remainder)
  ret void
}

; CHECK-LABEL: define internal void @signed(
; CHECK:         call {{.*}} @legalize.divide.i128(
; SHORT-LABEL: define internal void @signed(
; SHORT:         sext i24 %a to i32
; SHORT:         sdiv i32
; LONG-LABEL:  define internal void @signed(
; LONG:          call {{.*}} @legalize.negate.long(
define internal void @signed(ptr addrspace(1) %io, iN %a, iN %b) {
  %quotient = sdiv iN %a, %b
  %remainder = srem iN %a, %b
  call void @put(ptr addrspace(1) %io, i32 10, iN %quotient)
  call void @put(ptr addrspace(1) %io, i32 11, iN %remainder)
  ret void
}

; CHECK-LABEL: define internal void @by_constants(
; CHECK:         lshr i128 %a, 4
; CHECK:         mul i128
define internal void @by_constants(ptr addrspace(1) %io, iN %a) {
  %shifted = udiv iN %a, 16
  call void @put(ptr addrspace(1) %io, i32 12, iN %shifted)
  %tenth = udiv iN %a, 10
  call void @put(ptr addrspace(1) %io, i32 13, iN %tenth)
  %rest = srem iN %a, -7
  call void @put(ptr addrspace(1) %io, i32 14, iN %rest)
  %toward.zero = sdiv iN %a, -64
  call void @put(ptr addrspace(1) %io, i32 15, iN %toward.zero)
  ret void
}

; -128 / -1 needs a ninth bit.
; CHECK-LABEL: define internal void @known_small(
; CHECK:         sdiv i16
define internal void @known_small(ptr addrspace(1) %io, i8 %x, i8 %y) {
  %odd = or i8 %y, 1
  %a = sext i8 %x to iN
  %b = sext i8 %odd to iN
  %quotient = sdiv iN %a, %b
  call void @put(ptr addrspace(1) %io, i32 16, iN %quotient)
  ret void
}

define void @test.iN(ptr addrspace(1) %io) {
  %a = call iN @get(ptr addrspace(1) %io, i32 0)
  %full = call iN @get(ptr addrspace(1) %io, i32 1)
  ; Divisors of every length, but neither 0 nor -1.
  %amount = call iN @get.amount(ptr addrspace(1) %io, i32 2)
  %short = ashr iN %full, %amount
  %above = add iN %short, 1
  %undefined = icmp ult iN %above, 2
  %b = select i1 %undefined, iN 3, iN %short
  call void @unsigned(ptr addrspace(1) %io, iN %a, iN %b)
  call void @signed(ptr addrspace(1) %io, iN %a, iN %b)
  call void @by_constants(ptr addrspace(1) %io, iN %a)
  %x = trunc iN %a to i8
  %y = trunc iN %full to i8
  call void @known_small(ptr addrspace(1) %io, i8 %x, i8 %y)
  call void @known_small(ptr addrspace(1) %io, i8 -128, i8 %y)
  ret void
}
