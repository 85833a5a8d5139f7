; `reassoc` alone says nothing about NaN, and the back end makes it the mode Fast, which does.
; RUN: %opt -passes=spirv-legalize-fast-flags -S %s | FileCheck %s
; DEFINE: %{launch} = --global 1 --arg 'f32[]=nan,2' --arg 'u32[1]'
; RUN: %if pocl && backend %{ %shows-fault tool %{launch} %} %else %{ spirv-legalize %s --check %{launch} %}
; SYMPTOM: [0] host 1, device 0

; Each other flag means in SPIR-V what it means in LLVM, or is left out.
; RUN: spirv-legalize %s --emit=spirv-asm | grep -o 'FPFastMathMode .*' | FileCheck %s --check-prefix=MODES --match-full-lines --implicit-check-not=Mode
; MODES-DAG: FPFastMathMode AllowRecip
; MODES-DAG: FPFastMathMode NSZ
; MODES-DAG: FPFastMathMode NotInf
; MODES-DAG: FPFastMathMode NotNaN
; MODES-DAG: FPFastMathMode {{(NotNaN.NotInf.NSZ.AllowRecip.)?}}Fast

target triple = "spirv64-unknown-unknown"

; CHECK: %a = fmul nnan float
; CHECK: %f = fdiv fast float
define float @each_flag(float %x, float %y) {
  %a = fmul reassoc nnan float %x, %y
  %b = fmul ninf float %a, %y
  %c = fmul nsz float %b, %y
  %d = fdiv arcp float %c, %y
  %e = fdiv contract afn float %d, %y
  %f = fdiv fast float %e, %y
  ret float %f
}

; CHECK: %sum = fadd float
define spir_kernel void @run(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in
  %at = getelementptr float, ptr addrspace(1) %in, i32 1
  %y = load float, ptr addrspace(1) %at
  %sum = fadd reassoc float %x, %y
  %is.nan = fcmp uno float %sum, %sum
  %word = zext i1 %is.nan to i32
  store i32 %word, ptr addrspace(1) %out
  ret void
}
