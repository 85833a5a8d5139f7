; Each level calls the one below eight times, so pocl would make 8^7 copies of the last, and not finish.
; RUN: %opt -passes=spirv-legalize-inlined-variables -S %s | FileCheck %s
; DEFINE: %{run} = spirv-legalize %s --driver=$TEST_DRIVER --run --global 1 --arg 'i32[]=5'
; RUN: %if pocl %{ %{run} | grep '= 2097157$' %}
; RUN: %if pocl %{ not %{run} --no-workaround=inlined-variables --timeout 2 2>&1 | grep 'did not finish' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

@step = internal addrspace(1) global i32 1

; CHECK-LABEL: @level0(i32 %x, ptr %0)
; CHECK:         inttoptr i64 {{.*}} to ptr addrspace(1)
define internal spir_func i32 @level0(i32 %x) noinline {
  %step = load volatile i32, ptr addrspace(1) @step
  %y = add i32 %x, %step
  ret i32 %y
}

define internal spir_func i32 @level1(i32 %x0) noinline {
  %x1 = call spir_func i32 @level0(i32 %x0)
  %x2 = call spir_func i32 @level0(i32 %x1)
  %x3 = call spir_func i32 @level0(i32 %x2)
  %x4 = call spir_func i32 @level0(i32 %x3)
  %x5 = call spir_func i32 @level0(i32 %x4)
  %x6 = call spir_func i32 @level0(i32 %x5)
  %x7 = call spir_func i32 @level0(i32 %x6)
  %x8 = call spir_func i32 @level0(i32 %x7)
  ret i32 %x8
}

define internal spir_func i32 @level2(i32 %x0) noinline {
  %x1 = call spir_func i32 @level1(i32 %x0)
  %x2 = call spir_func i32 @level1(i32 %x1)
  %x3 = call spir_func i32 @level1(i32 %x2)
  %x4 = call spir_func i32 @level1(i32 %x3)
  %x5 = call spir_func i32 @level1(i32 %x4)
  %x6 = call spir_func i32 @level1(i32 %x5)
  %x7 = call spir_func i32 @level1(i32 %x6)
  %x8 = call spir_func i32 @level1(i32 %x7)
  ret i32 %x8
}

define internal spir_func i32 @level3(i32 %x0) noinline {
  %x1 = call spir_func i32 @level2(i32 %x0)
  %x2 = call spir_func i32 @level2(i32 %x1)
  %x3 = call spir_func i32 @level2(i32 %x2)
  %x4 = call spir_func i32 @level2(i32 %x3)
  %x5 = call spir_func i32 @level2(i32 %x4)
  %x6 = call spir_func i32 @level2(i32 %x5)
  %x7 = call spir_func i32 @level2(i32 %x6)
  %x8 = call spir_func i32 @level2(i32 %x7)
  ret i32 %x8
}

define internal spir_func i32 @level4(i32 %x0) noinline {
  %x1 = call spir_func i32 @level3(i32 %x0)
  %x2 = call spir_func i32 @level3(i32 %x1)
  %x3 = call spir_func i32 @level3(i32 %x2)
  %x4 = call spir_func i32 @level3(i32 %x3)
  %x5 = call spir_func i32 @level3(i32 %x4)
  %x6 = call spir_func i32 @level3(i32 %x5)
  %x7 = call spir_func i32 @level3(i32 %x6)
  %x8 = call spir_func i32 @level3(i32 %x7)
  ret i32 %x8
}

define internal spir_func i32 @level5(i32 %x0) noinline {
  %x1 = call spir_func i32 @level4(i32 %x0)
  %x2 = call spir_func i32 @level4(i32 %x1)
  %x3 = call spir_func i32 @level4(i32 %x2)
  %x4 = call spir_func i32 @level4(i32 %x3)
  %x5 = call spir_func i32 @level4(i32 %x4)
  %x6 = call spir_func i32 @level4(i32 %x5)
  %x7 = call spir_func i32 @level4(i32 %x6)
  %x8 = call spir_func i32 @level4(i32 %x7)
  ret i32 %x8
}

define internal spir_func i32 @level6(i32 %x0) noinline {
  %x1 = call spir_func i32 @level5(i32 %x0)
  %x2 = call spir_func i32 @level5(i32 %x1)
  %x3 = call spir_func i32 @level5(i32 %x2)
  %x4 = call spir_func i32 @level5(i32 %x3)
  %x5 = call spir_func i32 @level5(i32 %x4)
  %x6 = call spir_func i32 @level5(i32 %x5)
  %x7 = call spir_func i32 @level5(i32 %x6)
  %x8 = call spir_func i32 @level5(i32 %x7)
  ret i32 %x8
}

define internal spir_func i32 @level7(i32 %x0) noinline {
  %x1 = call spir_func i32 @level6(i32 %x0)
  %x2 = call spir_func i32 @level6(i32 %x1)
  %x3 = call spir_func i32 @level6(i32 %x2)
  %x4 = call spir_func i32 @level6(i32 %x3)
  %x5 = call spir_func i32 @level6(i32 %x4)
  %x6 = call spir_func i32 @level6(i32 %x5)
  %x7 = call spir_func i32 @level6(i32 %x6)
  %x8 = call spir_func i32 @level6(i32 %x7)
  ret i32 %x8
}

define spir_kernel void @run(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  %y = call spir_func i32 @level7(i32 %x)
  store i32 %y, ptr addrspace(1) %p
  ret void
}
