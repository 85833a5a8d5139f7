; For back ends 20 and 21, wide parameters go by pointer.
; UNSUPPORTED: llvm-20, llvm-21
; RUN: %opt -passes=spirv-legalize -S %s | %count | FileCheck %s --match-full-lines

target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: by_constant:
; CHECK-NEXT:    45 = 12 add, 6 icmp, 2 lshr, 4 mul, 2 mul_hi, 1 or, 3 select, 2 shl, 5 sub, 2 xor, 6 zext
; CHECK-NEXT:  end
define i128 @by_constant(i128 %x) {
  %quotient = udiv i128 %x, 1000000007
  ret i128 %quotient
}

; CHECK-LABEL: narrow:
; CHECK-NEXT:    1 = 1 udiv
; CHECK-NEXT:  end
define i128 @narrow(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %quotient = udiv i128 %x, %y
  ret i128 %quotient
}

; One call gives quotient and remainder.
; CHECK-LABEL: shared:
; CHECK-NEXT:    3 = 1 legalize.divide.i128, 2 xor
; CHECK-NEXT:  end
define i128 @shared(i128 %x, i128 %y) {
  %quotient = udiv i128 %x, %y
  %remainder = urem i128 %x, %y
  %both = xor i128 %quotient, %remainder
  ret i128 %both
}

; The reciprocal and 2^64 % modulus come before the loop, and a remainder needs one digit.
; CHECK-LABEL: invariant:
; CHECK-NEXT:    45 = 1 and, 1 br, 1 ctlz, 5 icmp, 3 lshr, 6 mul, 6 or, 5 select, 5 shl, 8 sub, 2 udiv, 2 xor
; CHECK-NEXT:    35 = 8 add, 1 br, 5 icmp, 3 lshr, 4 mul, 3 mul_hi, 1 phi, 2 select, 2 shl, 2 sub, 2 xor, 2 zext
; CHECK-NEXT:    0 =
; CHECK-NEXT:  end
define i64 @invariant(i64 %start, i64 %modulus) {
entry:
  %wide.modulus = zext i64 %modulus to i128
  br label %loop
loop:
  %x = phi i64 [ %start, %entry ], [ %next, %loop ]
  %wide = zext i64 %x to i128
  %square = mul i128 %wide, %wide
  %rest = urem i128 %square, %wide.modulus
  %next = trunc i128 %rest to i64
  %done = icmp ult i64 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %next
}

; CHECK-LABEL: wide_invariant:
; CHECK:         7 = 1 and, 1 br, 2 icmp, 1 legalize.divide.prepared.i128, 2 phi
; CHECK:       end
define i128 @wide_invariant(i128 %start, i128 %divisor) {
entry:
  br label %loop
loop:
  %x = phi i128 [ %start, %entry ], [ %next, %loop ]
  %next = udiv i128 %x, %divisor
  %done = icmp ult i128 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret i128 %next
}

; Small operands take one udiv, and so does a large divisor. Only a divisor of one limb gets a reciprocal.
; CHECK-LABEL: legalize.divide.i128:
; CHECK-NEXT:    3 = 1 br, 1 icmp, 1 or
; CHECK-NEXT:    3 = 1 mul, 1 sub, 1 udiv
; CHECK-NEXT:    3 = 1 br, 1 icmp, 1 lshr
; CHECK-NEXT:    24 = 3 add, 1 and, 4 icmp, 2 mul, 1 mul_hi, 1 or, 2 select, 5 sub, 1 udiv, 1 xor, 3 zext
; CHECK-NEXT:    2 = 1 br, 1 icmp
; CHECK-NEXT:    86 = 6 add, 7 and, 1 ctlz, 10 icmp, 12 lshr, 10 mul, 7 or, 6 select, 6 shl, 14 sub, 2 udiv, 1 xor, 4 zext
; CHECK-NEXT:    88 = 12 add, 2 and, 1 ctlz, 10 icmp, 6 lshr, 9 mul, 2 mul_hi, 6 or, 8 select, 7 shl, 13 sub, 2 udiv, 4 xor, 6 zext
; CHECK-NEXT:  end

; A divisor of one limb, and one of two.
; CHECK-LABEL: legalize.divide.prepared.i128:
; CHECK-NEXT:    2 = 1 br, 1 icmp
; CHECK-NEXT:    53 = 12 add, 1 and, 6 icmp, 5 lshr, 4 mul, 2 mul_hi, 1 or, 4 select, 3 shl, 6 sub, 3 xor, 6 zext
; CHECK-NEXT:    118 = 25 add, 13 and, 2 ashr, 11 icmp, 18 lshr, 10 mul, 1 mul_hi, 7 or, 2 select, 8 shl, 7 sub, 6 xor, 8 zext
; CHECK-NEXT:  end
