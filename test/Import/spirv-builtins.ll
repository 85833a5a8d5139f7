; SPIR-V's instructions that the back end leaves as imports become plain IR.
; RUN: %opt -passes=spirv-legalize -S %s | FileCheck %s --implicit-check-not='call {{.*}}__spirv_{{[^A]}}'
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[]=-2,3' --arg 'i32[20]' --arg 'f32[]=-7,2,nan,0,0,0' | FileCheck %s --check-prefix=VALUES
; CHECK: call {{.*}}mul_hi
; VALUES: arg 1: i32[20] = -6, 2, -6, -1, 1, 1, -5, 0, -6, 762, -6, 2147483647, 31, -1, -1073741824, 1, 0, 3, 768, -1
; VALUES: arg 2: f32[6] = -7, 2, nan, 1, 2, -7

; A builtin that no emitter knows is refused by its name, unless the driver may define it.
; RUN: sed 's/_Z16__spirv_BitCounti/_Z16__spirv_Sparklesi/' %s > %t.ll
; RUN: %exits 1 spirv-legalize %t.ll -o %t.spv 2>&1 | grep "in function 'run': the emitter has no instruction for the builtin '__spirv_Sparkles(int)'"
; RUN: spirv-legalize %t.ll --driver=intel-gpu --requirements | grep 'import __spirv_Sparkles'

target triple = "spirv64-unknown-unknown"

declare spir_func void @_Z20__spirv_UMulExtendedjj(ptr addrspace(4) sret({ i32, i32 }), i32, i32)
declare spir_func { i32, i32 } @_Z20__spirv_SMulExtendedii(i32, i32)
declare spir_func { i32, i32 } @_Z17__spirv_IAddCarryjj(i32, i32)
declare spir_func { i32, i32 } @_Z18__spirv_ISubBorrowjj(i32, i32)
declare spir_func i32 @_Z20__spirv_SDotKHR_Rintiii(i32, i32, i32)
declare spir_func i32 @_Z12__spirv_UDotDv4_hS_(<4 x i8>, <4 x i8>)
declare spir_func i32 @_Z21__spirv_SUDotKHR_RintDv2_sDv2_t(<2 x i16>, <2 x i16>)
declare spir_func i32 @_Z26__spirv_SDotAccSatKHR_Rintiiii(i32, i32, i32, i32)
declare spir_func i32 @_Z16__spirv_BitCounti(i32)
declare spir_func i32 @_Z24__spirv_BitFieldSExtractijj(i32, i32, i32)
declare spir_func i32 @_Z18__spirv_BitReversej(i32)
declare spir_func i1 @_Z22__spirv_FUnordLessThanff(float, float)
declare spir_func i1 @_Z21__spirv_LessOrGreaterff(float, float)
declare spir_func i32 @_Z9get_fencePU3AS4v(ptr addrspace(4))
declare spir_func i32 @_Z30__spirv_GenericPtrMemSemanticsPU3AS4c(ptr addrspace(4))
declare spir_func i32 @_Z24__spirv_AtomicIDecrementPU3AS1iii(ptr addrspace(1), i32, i32)
declare spir_func float @_Z12__spirv_FModff(float, float)
declare spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float)
declare spir_func float @_Z21__spirv_AtomicFMinEXTPU3AS1fiif(ptr addrspace(1), i32, i32, float)

define spir_kernel void @run(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %floats) {
  %x = load i32, ptr addrspace(1) %in
  %y.at = getelementptr i32, ptr addrspace(1) %in, i32 1
  %y = load i32, ptr addrspace(1) %y.at
  %a = load float, ptr addrspace(1) %floats
  %f1 = getelementptr float, ptr addrspace(1) %floats, i32 1
  %f2 = getelementptr float, ptr addrspace(1) %floats, i32 2
  %f3 = getelementptr float, ptr addrspace(1) %floats, i32 3
  %f4 = getelementptr float, ptr addrspace(1) %floats, i32 4
  %f5 = getelementptr float, ptr addrspace(1) %floats, i32 5
  %b = load float, ptr addrspace(1) %f1
  %nan = load float, ptr addrspace(1) %f2
  %o2 = getelementptr i32, ptr addrspace(1) %out, i32 2
  %o4 = getelementptr i32, ptr addrspace(1) %out, i32 4
  %o6 = getelementptr i32, ptr addrspace(1) %out, i32 6
  %o8 = getelementptr i32, ptr addrspace(1) %out, i32 8
  %o9 = getelementptr i32, ptr addrspace(1) %out, i32 9
  %o10 = getelementptr i32, ptr addrspace(1) %out, i32 10
  %o11 = getelementptr i32, ptr addrspace(1) %out, i32 11
  %o12 = getelementptr i32, ptr addrspace(1) %out, i32 12
  %o13 = getelementptr i32, ptr addrspace(1) %out, i32 13
  %o14 = getelementptr i32, ptr addrspace(1) %out, i32 14
  %o15 = getelementptr i32, ptr addrspace(1) %out, i32 15
  %o16 = getelementptr i32, ptr addrspace(1) %out, i32 16
  %o17 = getelementptr i32, ptr addrspace(1) %out, i32 17
  %o18 = getelementptr i32, ptr addrspace(1) %out, i32 18
  %o19 = getelementptr i32, ptr addrspace(1) %out, i32 19
  %generic = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %x.bytes = bitcast i32 %x to <4 x i8>
  %y.bytes = bitcast i32 %y to <4 x i8>
  %x.shorts = bitcast i32 %x to <2 x i16>
  %y.shorts = bitcast i32 %y to <2 x i16>
  call spir_func void @_Z20__spirv_UMulExtendedjj(ptr addrspace(4) sret({ i32, i32 }) %generic, i32 %x, i32 %y)
  %r2 = call spir_func { i32, i32 } @_Z20__spirv_SMulExtendedii(i32 %x, i32 %y)
  store { i32, i32 } %r2, ptr addrspace(1) %o2
  %r4 = call spir_func { i32, i32 } @_Z17__spirv_IAddCarryjj(i32 %x, i32 %y)
  store { i32, i32 } %r4, ptr addrspace(1) %o4
  %r6 = call spir_func { i32, i32 } @_Z18__spirv_ISubBorrowjj(i32 %x, i32 %y)
  store { i32, i32 } %r6, ptr addrspace(1) %o6
  %r8 = call spir_func i32 @_Z20__spirv_SDotKHR_Rintiii(i32 %x, i32 %y, i32 0)
  store i32 %r8, ptr addrspace(1) %o8
  %r9 = call spir_func i32 @_Z12__spirv_UDotDv4_hS_(<4 x i8> %x.bytes, <4 x i8> %y.bytes)
  store i32 %r9, ptr addrspace(1) %o9
  %r10 = call spir_func i32 @_Z21__spirv_SUDotKHR_RintDv2_sDv2_t(<2 x i16> %x.shorts, <2 x i16> %y.shorts)
  store i32 %r10, ptr addrspace(1) %o10
  %r11 = call spir_func i32 @_Z26__spirv_SDotAccSatKHR_Rintiiii(i32 %y, i32 %y, i32 2147483640, i32 0)
  store i32 %r11, ptr addrspace(1) %o11
  %r12 = call spir_func i32 @_Z16__spirv_BitCounti(i32 %x)
  store i32 %r12, ptr addrspace(1) %o12
  %r13 = call spir_func i32 @_Z24__spirv_BitFieldSExtractijj(i32 %y, i32 0, i32 2)
  store i32 %r13, ptr addrspace(1) %o13
  %r14 = call spir_func i32 @_Z18__spirv_BitReversej(i32 %y)
  store i32 %r14, ptr addrspace(1) %o14
  %r15 = call spir_func i1 @_Z22__spirv_FUnordLessThanff(float %nan, float %b)
  %w15 = zext i1 %r15 to i32
  store i32 %w15, ptr addrspace(1) %o15
  %r16 = call spir_func i1 @_Z21__spirv_LessOrGreaterff(float %nan, float %b)
  %w16 = zext i1 %r16 to i32
  store i32 %w16, ptr addrspace(1) %o16
  %r17 = call spir_func i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %generic)
  store i32 %r17, ptr addrspace(1) %o17
  %r18 = call spir_func i32 @_Z30__spirv_GenericPtrMemSemanticsPU3AS4c(ptr addrspace(4) %generic)
  store i32 %r18, ptr addrspace(1) %o18
  call spir_func i32 @_Z24__spirv_AtomicIDecrementPU3AS1iii(ptr addrspace(1) %o19, i32 1, i32 0)
  %rest = call spir_func float @_Z12__spirv_FModff(float %a, float %b)
  store float %rest, ptr addrspace(1) %f3
  call spir_func float @_Z21__spirv_AtomicFAddEXTPU3AS1fiif(ptr addrspace(1) %f4, i32 1, i32 0, float %b)
  call spir_func float @_Z21__spirv_AtomicFMinEXTPU3AS1fiif(ptr addrspace(1) %f5, i32 1, i32 784, float %a)
  ret void
}
