; An emulated float travels as the integer of its bits, and an addition or a multiplication of doubles stays short.
; RUN: spirv-legalize %s --float-bits=32 --emit=llvm -o %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,%if llvm-20 || llvm-21 %{MOVED%} %else %{KEPT%} < %t.ll
; RUN: size() { llvm-extract --func=legalize.$1.double -S %t.ll -o - | grep -c '^  '; }
; RUN: test $(size fadd) -lt 150 && test $(size fmul) -lt 150
; RUN: spirv-legalize %s --float-bits=32 --check --global 1 --arg 'u8[64]=random' --arg u128=random \
; RUN:   --arg u80=0x4001a000000000000001 --arg f64=1.5 --arg u16=0x4049

target datalayout = "e-i64:64-f80:128-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: define i64 @square(i64
define double @square(double %x) {
  %product = fmul double %x, %x
  %sum = fadd double %product, %x
  ret double %sum
}

; KEPT:  define [2 x i64] @same([2 x i64]
; MOVED: define [2 x i64] @same(ptr
define x86_fp80 @same(x86_fp80 %x) {
  ret x86_fp80 %x
}

; CHECK: @run(ptr addrspace(1) %out, ptr byval({ [2 x i64] }) {{.*}}%quad, ptr byval({ [2 x i64] }) {{.*}}%long, i64 %double, i16 %brain)
define spir_kernel void @run(ptr addrspace(1) %out, fp128 %quad, x86_fp80 %long, double %double, bfloat %brain) {
  %square = call double @square(double %double)
  %a = insertvalue { fp128, x86_fp80, double, bfloat } zeroinitializer, fp128 %quad, 0
  %b = insertvalue { fp128, x86_fp80, double, bfloat } %a, x86_fp80 %long, 1
  %c = insertvalue { fp128, x86_fp80, double, bfloat } %b, double %square, 2
  %d = insertvalue { fp128, x86_fp80, double, bfloat } %c, bfloat %brain, 3
  store { fp128, x86_fp80, double, bfloat } %d, ptr addrspace(1) %out
  ret void
}
