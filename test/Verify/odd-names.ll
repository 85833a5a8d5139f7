; A name cannot start a line of the report, or steer a terminal.
; RUN: %exits 1 spirv-legalize %s -o %t 2>&1 | FileCheck %s
; CHECK: in function 'a\0Aerror: \1B[31m':

define spir_func void @"a\0Aerror: \1B[31m"(ppc_fp128 %x) {
  ret void
}
