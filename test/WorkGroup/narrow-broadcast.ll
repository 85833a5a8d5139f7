; pocl has no broadcast of 8 or 16 bits.
; RUN: spirv-legalize %s --check --global 16 --arg 'u16[16]=random'

target triple = "spirv64-unknown-unknown"

declare spir_func i16 @_Z19sub_group_broadcasttj(i16, i32) convergent
declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @run(ptr addrspace(1) %p) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i16, ptr addrspace(1) %p, i64 %id
  %x = load i16, ptr addrspace(1) %at
  %y = call spir_func i16 @_Z19sub_group_broadcasttj(i16 %x, i32 3)
  store i16 %y, ptr addrspace(1) %at
  ret void
}
