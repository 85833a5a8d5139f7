; Each of these is one block.
; For back ends 20 and 21, wide parameters go by pointer.
; UNSUPPORTED: llvm-20, llvm-21
; RUN: %opt -passes=spirv-legalize -S %s | %count | FileCheck %s --match-full-lines

target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: shift_left:
; CHECK-NEXT:    11 = 2 and, 1 icmp, 2 lshr, 1 or, 2 select, 2 shl, 1 xor
; CHECK-NEXT:  end
define i128 @shift_left(i128 %x, i128 %amount) {
  %shifted = shl i128 %x, %amount
  ret i128 %shifted
}

; CHECK-LABEL: shift_right:
; CHECK-NEXT:    12 = 2 and, 2 ashr, 1 icmp, 1 lshr, 1 or, 2 select, 2 shl, 1 xor
; CHECK-NEXT:  end
define i128 @shift_right(i128 %x, i128 %amount) {
  %shifted = ashr i128 %x, %amount
  ret i128 %shifted
}

; CHECK-LABEL: less:
; CHECK-NEXT:    5 = 1 and, 3 icmp, 1 or
; CHECK-NEXT:  end
define i1 @less(i128 %x, i128 %y) {
  %less = icmp slt i128 %x, %y
  ret i1 %less
}

; CHECK-LABEL: equal:
; CHECK-NEXT:    4 = 1 icmp, 1 or, 2 xor
; CHECK-NEXT:  end
define i1 @equal(i128 %x, i128 %y) {
  %equal = icmp eq i128 %x, %y
  ret i1 %equal
}

; CHECK-LABEL: to_double:
; CHECK-NEXT:    36 = 5 add, 5 and, 1 bitcast, 1 ctlz, 4 icmp, 4 lshr, 2 or, 5 select, 3 shl, 1 sub, 1 trunc, 1 xor, 3 zext
; CHECK-NEXT:  end
define double @to_double(i128 %x) {
  %float = uitofp i128 %x to double
  ret double %float
}

; CHECK-LABEL: from_double:
; CHECK-NEXT:    29 = 4 and, 1 ashr, 1 bitcast, 3 icmp, 2 lshr, 1 or, 4 select, 3 shl, 4 sub, 1 trunc, 3 xor, 2 zext
; CHECK-NEXT:  end
define i128 @from_double(double %float) {
  %x = fptosi double %float to i128
  ret i128 %x
}
