; Each operation on a float that the device lacks is a call of a function on integers, and agrees with the host.
; DEFINE: %{as} = sed -e s/FLOAT/$1/g -e s/NAME/$2/g -e s/BITS/i$3/g %s | llvm-link - %S/../../Inputs/slots.ll -o %t.bc
; RUN: as() { %{as}; }
; RUN: check() { as "$@" && spirv-legalize %t.bc --check %launch "${@:4}" | grep -c . | grep -x 1; }
; RUN: check fp128 f128 128
; RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s --implicit-check-not='{{[ <(]fp128}}'
; RUN: check x86_fp80 f80 80 --limb-bits=32
; RUN: check x86_fp80 f80 80
; RUN: check bfloat bf16 16
; RUN: check double f64 64 --float-bits=32
; RUN: spirv-legalize %t.bc --float-bits=32 --emit=spirv-asm | not grep Float64

; CHECK-COUNT-2: call spir_func {{.*}} @legalize.fadd.fp128
; CHECK:         define internal spir_func {{.*}} @legalize.fadd.fp128
; CHECK-NOT:     define {{.*}} @legalize.fadd

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare ptr addrspace(1) @slot(ptr addrspace(1), i32)

; The payload of a NaN is not specified.
define internal void @keep(ptr addrspace(1) %io, i32 %number, FLOAT %x) {
  %nan = call i1 @llvm.is.fpclass.NAME(FLOAT %x, i32 3)
  %bits = bitcast FLOAT %x to BITS
  %kept = select i1 %nan, BITS -1, BITS %bits
  %slot = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 %number)
  store BITS %kept, ptr addrspace(1) %slot, align 8
  ret void
}

define internal FLOAT @operand(ptr addrspace(1) %io, i32 %number) {
  %slot = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 %number)
  %whole = load i100, ptr addrspace(1) %slot, align 8
  %large = sitofp i100 %whole to FLOAT
  %x = call FLOAT @llvm.ldexp.NAME.i32(FLOAT %large, i32 -90)
  ret FLOAT %x
}

define internal { i8, <2 x FLOAT> } @swapped(<2 x FLOAT> %pair) noinline {
  %other = shufflevector <2 x FLOAT> %pair, <2 x FLOAT> poison, <2 x i32> <i32 1, i32 0>
  %negated = fneg <2 x FLOAT> %other
  %result = insertvalue { i8, <2 x FLOAT> } zeroinitializer, <2 x FLOAT> %negated, 1
  ret { i8, <2 x FLOAT> } %result
}

define spir_kernel void @run(ptr addrspace(1) %io) {
  %x = call FLOAT @operand(ptr addrspace(1) %io, i32 0)
  %y = call FLOAT @operand(ptr addrspace(1) %io, i32 2)
  %fadd = fadd FLOAT %x, %y
  call void @keep(ptr addrspace(1) %io, i32 8, FLOAT %fadd)
  %fsub = fsub FLOAT %x, %y
  call void @keep(ptr addrspace(1) %io, i32 10, FLOAT %fsub)
  %fmul = fmul FLOAT %x, %y
  call void @keep(ptr addrspace(1) %io, i32 12, FLOAT %fmul)
  %fdiv = fdiv FLOAT %x, %y
  call void @keep(ptr addrspace(1) %io, i32 14, FLOAT %fdiv)
  %frem = frem FLOAT %x, %y
  call void @keep(ptr addrspace(1) %io, i32 16, FLOAT %frem)
  %sqrt = call FLOAT @llvm.sqrt.NAME(FLOAT %x)
  call void @keep(ptr addrspace(1) %io, i32 18, FLOAT %sqrt)
  %floor = call FLOAT @llvm.floor.NAME(FLOAT %x)
  call void @keep(ptr addrspace(1) %io, i32 20, FLOAT %floor)
  %roundeven = call FLOAT @llvm.roundeven.NAME(FLOAT %x)
  call void @keep(ptr addrspace(1) %io, i32 22, FLOAT %roundeven)
  %copysign = call FLOAT @llvm.copysign.NAME(FLOAT %x, FLOAT %y)
  call void @keep(ptr addrspace(1) %io, i32 24, FLOAT %copysign)
  %minimum = call FLOAT @llvm.minimum.NAME(FLOAT %x, FLOAT %y)
  call void @keep(ptr addrspace(1) %io, i32 26, FLOAT %minimum)
  %fma = call FLOAT @llvm.fma.NAME(FLOAT %x, FLOAT %y, FLOAT %x)
  call void @keep(ptr addrspace(1) %io, i32 28, FLOAT %fma)
  %parts = call { FLOAT, i32 } @llvm.frexp.NAME.i32(FLOAT %x)
  %fraction = extractvalue { FLOAT, i32 } %parts, 0
  call void @keep(ptr addrspace(1) %io, i32 40, FLOAT %fraction)
  %whole = call i64 @llvm.fptosi.sat.i64.NAME(FLOAT %fmul)
  call void @put(ptr addrspace(1) %io, i32 42, i64 %whole)
  %one = insertelement <2 x FLOAT> zeroinitializer, FLOAT %x, i32 0
  %two = insertelement <2 x FLOAT> %one, FLOAT %y, i32 1
  %result = call { i8, <2 x FLOAT> } @swapped(<2 x FLOAT> %two)
  %pair = extractvalue { i8, <2 x FLOAT> } %result, 1
  %slot = call ptr addrspace(1) @slot(ptr addrspace(1) %io, i32 44)
  store <2 x FLOAT> %pair, ptr addrspace(1) %slot, align 8
  ret void
}
