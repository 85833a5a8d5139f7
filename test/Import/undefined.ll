; A kernel that reaches a function which nothing provides gets one warning with its name.
; RUN: spirv-legalize %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare void @missing()
declare void @only_for_a_library()
declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK: warning: in function 'helper': 'missing' is not defined, and is no builtin
define void @helper() {
  call void @missing()
  call void @missing()
  ret void
}

define void @library() {
  call void @only_for_a_library()
  ret void
}

define spir_kernel void @run() {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  call void @helper()
  ret void
}
