; What only an extension allows goes to the emitter as it is.
; RUN: spirv-legalize %s --spirv-ext=+SPV_INTEL_function_pointers,+SPV_KHR_cooperative_matrix --emit=llvm | FileCheck %s
; RUN: %exits 1 spirv-legalize %s --emit=llvm 2>&1 | grep 'does not match the signature'

target triple = "spirv64-unknown-unknown"

declare spir_func i32 @other(float)
declare spir_func target("spirv.CooperativeMatrixKHR", i32, 3, 12, 12, 2)
  @_Z27__spirv_ConvertFToU_Rmx_satf(target("spirv.CooperativeMatrixKHR", float, 3, 12, 12, 2))

; CHECK: call {{.*}} @_Z27__spirv_ConvertFToU_Rmx_satf(
; CHECK: call spir_func i32 @other(i32 0)
define spir_func i32 @both(target("spirv.CooperativeMatrixKHR", float, 3, 12, 12, 2) %matrix) {
  %whole = call spir_func target("spirv.CooperativeMatrixKHR", i32, 3, 12, 12, 2)
    @_Z27__spirv_ConvertFToU_Rmx_satf(target("spirv.CooperativeMatrixKHR", float, 3, 12, 12, 2) %matrix)
  %result = call spir_func i32 @other(i32 0)
  ret i32 %result
}
