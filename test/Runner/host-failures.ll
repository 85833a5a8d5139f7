; DEFINE: %{run} = spirv-run --reference %s --global 4 --arg 'i32[4]' --kernel

; RUN: %exits 3 %{run} spin --timeout 0.5 2> %t
; RUN: %exits 3 %{run} overrun 2>> %t
; RUN: %exits 3 %{run} recurse 2>> %t
; RUN: %exits 3 %{run} divide 2>> %t
; RUN: %exits 3 %{run} undefined 2>> %t
; RUN: %exits 1 %{run} lacking 2>> %t
; RUN: FileCheck %s < %t
; CHECK:      error: the host run did not finish in 0.5 s
; CHECK:      error: in the host run, work-item 0 accesses {{.*}}, in function 'overrun'
; CHECK:      error: the host run crashed (Segmentation fault)
; CHECK:      error: in the host run, work-item 0 divides by zero
; CHECK:      error: in the host run, work-item 0 reaches an unreachable instruction
; CHECK:      host-failures.ll needs what the host run lacks:
; CHECK-NEXT:   inline assembly
; CHECK-NEXT:   the builtin unheard(float)
; CHECK-NEXT:   the type ppc_fp128
; CHECK-NEXT:   the variable elsewhere

target triple = "spirv64"

@elsewhere = external addrspace(1) global float

define spir_kernel void @spin(ptr addrspace(1) %buffer) {
  br label %loop
loop:
  br label %loop
}

define spir_kernel void @overrun(ptr addrspace(1) %buffer) {
  %at = getelementptr i32, ptr addrspace(1) %buffer, i64 32
  store i32 1, ptr addrspace(1) %at
  ret void
}

define void @recurse(ptr addrspace(1) %buffer) {
  call void @recurse(ptr addrspace(1) %buffer)
  ret void
}

define spir_kernel void @divide(ptr addrspace(1) %buffer) {
  %zero = load i32, ptr addrspace(1) %buffer
  %quotient = udiv i32 1, %zero
  store i32 %quotient, ptr addrspace(1) %buffer
  ret void
}

define spir_kernel void @undefined(ptr addrspace(1) %buffer) {
  unreachable
}

define spir_kernel void @lacking(ptr addrspace(1) %buffer) {
  %x = load float, ptr addrspace(1) @elsewhere
  %y = call spir_func float @_Z7unheardf(float %x)
  %z = fpext float %y to ppc_fp128
  call void asm "nop", ""()
  ret void
}

declare spir_func float @_Z7unheardf(float)
