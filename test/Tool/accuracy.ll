; A float division without !fpmath must be correctly rounded, which a driver does only under a build option.
; RUN: spirv-legalize %s --requirements | FileCheck %s
; RUN: sed 's/%%y$/%%y, !fpmath !{float 2.5}/' %s | spirv-legalize - --requirements | not grep 'build option'
; RUN: spirv-legalize %s --check --exact --global 256 --arg 'f32[256]=random' --arg f32=3
; CHECK: build option -cl-fp32-correctly-rounded-divide-sqrt: a float division or square root in 'run' has no !fpmath

; From SPIR-V 1.4, a module says which operations do not wrap, and needs no extension for it.
; RUN: spirv-legalize %s --spirv-version=1.4 --emit=spirv-asm | FileCheck %s --check-prefix=WRAP --implicit-check-not=OpExtension
; WRAP: NoSignedWrap

; RUN: sed s/spirv64/spirv32/ %s | spirv-legalize - --mtriple=spirv32 -o %t.spv
; RUN: %exits 3 spirv-run %t.spv --global 1 --arg 'f32[1]' --arg f32=3 2>&1 | grep 'the module has 32-bit addresses, and the device 64-bit ones'

target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @run(ptr addrspace(1) %io, float %y) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %index = sub nsw i64 255, %id
  %at = getelementptr float, ptr addrspace(1) %io, i64 %index
  %x = load float, ptr addrspace(1) %at
  %quotient = fdiv float %x, %y
  store float %quotient, ptr addrspace(1) %at
  ret void
}
