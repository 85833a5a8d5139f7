; Constants in address space 0, where a CPU front end leaves them. @scale takes
; a pointer to one of them, and a pointer to a private variable too.

target triple = "spirv64-unknown-unknown"

@factors = private constant [2 x float] [float 2.0, float 10.0]

declare spir_func i64 @_Z13get_global_idj(i32)

define internal spir_func float @scale(ptr %factor, float %value) noinline {
  %by = load float, ptr %factor
  %scaled = fmul float %value, %by
  ret float %scaled
}

define spir_kernel void @times(ptr addrspace(1) %values, float %extra) {
  %private = alloca float
  store float %extra, ptr %private
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %slot = getelementptr inbounds float, ptr addrspace(1) %values, i64 %id
  %value = load float, ptr addrspace(1) %slot

  %parity = and i64 %id, 1
  %factor = getelementptr inbounds [2 x float], ptr @factors, i64 0, i64 %parity
  %once = call spir_func float @scale(ptr %factor, float %value)
  %twice = call spir_func float @scale(ptr %private, float %once)
  store float %twice, ptr addrspace(1) %slot
  ret void
}
