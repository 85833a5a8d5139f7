; What the plugin leaves must survive llc's own optimizations, which look for carries and wide products.
; REQUIRES: backend
; RUN: %through-llc
; RUN: spirv-dis %t.spv \
; RUN:   | FileCheck %s --implicit-check-not='{{OpIAddCarry|OpISubBorrow|MulExtended|OpExtension}}'

; CHECK: OpExtInst %ulong %{{.*}} u_mul_hi

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

define spir_kernel void @run(ptr addrspace(1) %io) {
  %a.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %a = load i128, ptr addrspace(1) %a.at, align 8
  %b.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %b = load i128, ptr addrspace(1) %b.at, align 8
  %sum = add i128 %a, %b
  %sum.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store i128 %sum, ptr addrspace(1) %sum.to, align 8
  %next = add i128 %a, 1
  %next.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 10)
  store i128 %next, ptr addrspace(1) %next.to, align 8
  %before = add i128 %b, -1
  %before.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 12)
  store i128 %before, ptr addrspace(1) %before.to, align 8
  %difference = sub i128 %a, %b
  %difference.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 14)
  store i128 %difference, ptr addrspace(1) %difference.to, align 8
  %checked = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %a, i128 %b)
  %checked.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 16)
  store { i128, i1 } %checked, ptr addrspace(1) %checked.to, align 8
  %divisor = or i128 %b, 1
  %quotient = udiv i128 %a, %divisor
  %quotient.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 20)
  store i128 %quotient, ptr addrspace(1) %quotient.to, align 8
  %real = sitofp i128 %a to double
  %real.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 22)
  store double %real, ptr addrspace(1) %real.to, align 8

  ; Alone, llc widens these without masking them.
  %c = trunc i128 %a to i24
  %d = trunc i128 %b to i24
  %short = add i24 %c, %d
  %halved = lshr i24 %short, 1
  %word = zext i24 %halved to i64
  call void @put(ptr addrspace(1) %io, i32 23, i64 %word)
  ret void
}
