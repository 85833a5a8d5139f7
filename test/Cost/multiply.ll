; For back ends 20 and 21, wide parameters go by pointer.
; UNSUPPORTED: llvm-20, llvm-21
; RUN: %opt -passes=spirv-legalize -S %s | %count | FileCheck %s --match-full-lines

target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: widening:
; CHECK-NEXT:    2 = 1 mul, 1 mul_hi
; CHECK-NEXT:  end
define i128 @widening(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %product = mul i128 %x, %y
  ret i128 %product
}

; CHECK-LABEL: widening_signed:
; CHECK-NEXT:    2 = 1 mul, 1 mul_hi
; CHECK-NEXT:  end
define i128 @widening_signed(i64 %a, i64 %b) {
  %x = sext i64 %a to i128
  %y = sext i64 %b to i128
  %product = mul i128 %x, %y
  ret i128 %product
}

; The unused limb vanishes.
; CHECK-LABEL: high_half:
; CHECK-NEXT:    1 = 1 mul_hi
; CHECK-NEXT:  end
define i64 @high_half(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %product = mul i128 %x, %y
  %shifted = lshr i128 %product, 64
  %high = trunc i128 %shifted to i64
  ret i64 %high
}

; The product provably fits in a limb.
; CHECK-LABEL: narrow:
; CHECK-NEXT:    3 = 1 mul, 2 zext
; CHECK-NEXT:  end
define i128 @narrow(i32 %a, i32 %b) {
  %x = zext i32 %a to i128
  %y = zext i32 %b to i128
  %product = mul i128 %x, %y
  ret i128 %product
}

; The lowest limbs multiply in halves.
; CHECK-LABEL: full:
; CHECK-NEXT:    23 = 6 add, 4 and, 5 lshr, 6 mul, 1 or, 1 shl
; CHECK-NEXT:  end
define i128 @full(i128 %x, i128 %y) {
  %product = mul i128 %x, %y
  ret i128 %product
}

; An addend needs no carry.
; CHECK-LABEL: multiply_add:
; CHECK-NEXT:    28 = 9 add, 5 and, 6 lshr, 6 mul, 1 or, 1 shl
; CHECK-NEXT:  end
define i128 @multiply_add(i128 %x, i128 %y, i128 %z) {
  %product = mul i128 %x, %y
  %sum = add i128 %z, %product
  ret i128 %sum
}

; CHECK-LABEL: index_times_stride:
; CHECK-NEXT:    11 = 1 add, 2 and, 3 ashr, 2 mul, 1 or, 1 sext, 1 shl
; CHECK-NEXT:  end
define i128 @index_times_stride(i32 %index, i64 %stride) {
  %x = sext i32 %index to i128
  %y = sext i64 %stride to i128
  %product = mul i128 %x, %y
  ret i128 %product
}

; CHECK-LABEL: sum:
; CHECK-NEXT:    6 = 3 add, 1 icmp, 1 xor, 1 zext
; CHECK-NEXT:  end
define i128 @sum(i128 %x, i128 %y) {
  %sum = add i128 %x, %y
  ret i128 %sum
}

; Only the extension needs a mask.
; CHECK-LABEL: odd_width:
; CHECK-NEXT:    4 = 1 add, 1 and, 1 mul, 1 shl
; CHECK-NEXT:  end
define i32 @odd_width(i24 %x, i24 %y) {
  %product = mul i24 %x, %y
  %sum = add i24 %product, %x
  %shifted = shl i24 %sum, 3
  %wide = zext i24 %shifted to i32
  ret i32 %wide
}
