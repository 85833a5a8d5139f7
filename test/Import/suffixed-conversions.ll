; In SPIR-V's spelling, the suffixes of a conversion hold too.
; RUN: %opt -passes=spirv-legalize-conversion-builtins -S %s | FileCheck %s --implicit-check-not='call {{.*}}__spirv'
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[3]' --arg f32=1e20 --arg f32=-2.5 --arg i64=-5000000000 \
; RUN:   | grep '= 2147483647, -3, -2147483648$'

target triple = "spirv64-unknown-unknown"

declare spir_func i32 @_Z32__spirv_ConvertFToS_Rint_sat_rtzf(float)
declare spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtnf(float)
declare spir_func i32 @_Z25__spirv_SConvert_Rint_satl(i64)

; CHECK: call i32 @llvm.fptosi.sat.i32.f32(float %large)
; CHECK: call float @llvm.floor.f32(float %tie)
; CHECK: call i64 @llvm.smax.i64(i64 %long, i64 -2147483648)
define spir_kernel void @run(ptr addrspace(1) %out, float %large, float %tie, i64 %long) {
  %a = call spir_func i32 @_Z32__spirv_ConvertFToS_Rint_sat_rtzf(float %large)
  %b = call spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtnf(float %tie)
  %c = call spir_func i32 @_Z25__spirv_SConvert_Rint_satl(i64 %long)
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  %third = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %a, ptr addrspace(1) %out
  store i32 %b, ptr addrspace(1) %second
  store i32 %c, ptr addrspace(1) %third
  ret void
}
