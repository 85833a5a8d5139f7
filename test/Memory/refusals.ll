; Another module takes a plain pointer for a private one.
; RUN: not %opt -passes=spirv-legalize -disable-output %s 2>&1 | FileCheck %s

target triple = "spirv64-unknown-unknown"

@text = internal constant [3 x i8] c"hi\00"

declare void @elsewhere(ptr)

; CHECK:      error: {{.*}}in function 'run': a pointer that may lead to a global is passed as a private one
; CHECK-NEXT:   call void @elsewhere(
define spir_kernel void @run() {
  call void @elsewhere(ptr @text)
  ret void
}
