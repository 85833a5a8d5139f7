; A freeze also stops poison that comes from an initializer, or that was stored through a pointer from memory.
; RUN: %opt -passes=spirv-legalize-freeze -S %s | FileCheck %s
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[]=2147483647,5,5,5' | grep '= 2147483647, 0, 0, 0$'

target triple = "spirv64-unknown-unknown"

; CHECK: @padded = {{.*}} { i32 1, i32 0 }
@padded = internal addrspace(2) constant { i32, i32 } { i32 1, i32 undef }

; No number is greater than the greatest, whichever the freeze picks.
define internal void @put_if_greater(ptr addrspace(1) %io, i32 %index, i32 %frozen, i32 %greatest) {
  %greater = icmp sgt i32 %frozen, %greatest
  %word = zext i1 %greater to i32
  %at = getelementptr i32, ptr addrspace(1) %io, i32 %index
  store i32 %word, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @run(
; CHECK:         %stored = add i32 %x, 1
; CHECK:         %direct = add i32 %x, 2
; CHECK:         %unrelated = add nsw i32 %x, -1
define spir_kernel void @run(ptr addrspace(1) %io) {
  %first = alloca i32
  %second = alloca i32
  %third = alloca i32
  %holder = alloca ptr
  %x = load i32, ptr addrspace(1) %io

  store ptr %first, ptr %holder
  %alias = load ptr, ptr %holder
  %stored = add nsw i32 %x, 1
  store i32 %stored, ptr %alias
  %a = load i32, ptr %first
  %a.frozen = freeze i32 %a
  call void @put_if_greater(ptr addrspace(1) %io, i32 1, i32 %a.frozen, i32 %x)

  store ptr %second, ptr %holder
  %direct = add nsw i32 %x, 2
  store i32 %direct, ptr %second
  %other.alias = load ptr, ptr %holder
  %b = load i32, ptr %other.alias
  %b.frozen = freeze i32 %b
  call void @put_if_greater(ptr addrspace(1) %io, i32 2, i32 %b.frozen, i32 %x)

  %unrelated = add nsw i32 %x, -1
  store volatile i32 %unrelated, ptr %third
  %padding = load i32, ptr addrspace(2) getelementptr (i32, ptr addrspace(2) @padded, i32 1)
  %c.frozen = freeze i32 %padding
  %nothing = xor i32 %c.frozen, %c.frozen
  %at = getelementptr i32, ptr addrspace(1) %io, i32 3
  store i32 %nothing, ptr addrspace(1) %at
  ret void
}
