; Stable Rust cannot mark a kernel, so this is the entry point for power.rs.

declare i64 @power(i64, i64)
declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @powers(ptr addrspace(1) %out, i64 %base) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %power = call i64 @power(i64 %base, i64 %id)
  %slot = getelementptr i64, ptr addrspace(1) %out, i64 %id
  store i64 %power, ptr addrspace(1) %slot
  ret void
}
