; The source of typed-pointers.bc.

target triple = "spirv64-unknown-unknown"

define spir_kernel void @square(i128 addrspace(1)* %number) {
  %x = load i128, i128 addrspace(1)* %number, align 8
  %square = mul i128 %x, %x
  store i128 %square, i128 addrspace(1)* %number, align 8
  ret void
}
