; Squares an i128 in place.

target triple = "spirv64-unknown-unknown"

define spir_kernel void @square(ptr addrspace(1) %number) {
  %x = load i128, ptr addrspace(1) %number, align 8
  %square = mul i128 %x, %x
  store i128 %square, ptr addrspace(1) %number, align 8
  ret void
}
