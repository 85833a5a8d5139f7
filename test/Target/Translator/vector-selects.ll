; Before SPIR-V 1.4, which the translator may declare, a select of vectors needs a vector of conditions.
; RUN: %opt -passes=spirv-legalize-vector-selects -S %s | FileCheck %s
; RUN: %opt -passes='spirv-legalize-vector-selects<emitter=backend>' -S %s | FileCheck %s --check-prefix=BACKEND
; RUN: %check --spirv-version=1.2
; RUN: %if translator %{ %shows-fault tool --spirv-version=1.2 %}
; SYMPTOM: Expected vector sizes of Result Type and the condition to be equal

; BACKEND: %chosen = select i1 %first,

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; CHECK-LABEL: @run(
; CHECK:         [[ONE:%.*]] = insertelement <3 x i1> poison, i1 %first, i32 0
; CHECK-NEXT:    [[ALL:%.*]] = shufflevector <3 x i1> [[ONE]], <3 x i1> poison, <3 x i32> zeroinitializer
; CHECK-NEXT:    %chosen = select <3 x i1> [[ALL]], <3 x i32> %a, <3 x i32> %b
define spir_kernel void @run(ptr addrspace(1) %io) {
  %a.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 0)
  %a = load <3 x i32>, ptr addrspace(1) %a.at, align 8
  %b.at = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 2)
  %b = load <3 x i32>, ptr addrspace(1) %b.at, align 8
  %x = call i64 @get(ptr addrspace(1) %io, i32 4)
  %first = trunc i64 %x to i1
  %chosen = select i1 %first, <3 x i32> %a, <3 x i32> %b
  %chosen.to = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 8)
  store <3 x i32> %chosen, ptr addrspace(1) %chosen.to, align 8
  ret void
}
