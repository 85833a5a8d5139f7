define spir_kernel void @widest(ptr addrspace(1) %a, ptr addrspace(1) %b) {
  %x = load i4096, ptr addrspace(1) %a
  %y = load i4096, ptr addrspace(1) %b
  %result = mul i4096 %x, %y
  store i4096 %result, ptr addrspace(1) %a
  ret void
}
