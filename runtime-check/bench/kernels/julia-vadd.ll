; c[i] = a[i] + b[i] with a bounds check, in the form of Julia's kernels: each array is a struct that is passed by value.
target datalayout = "e-i64:64-i128:128-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spirv64-unknown-unknown"

%array = type { { ptr addrspace(1), i64, [1 x i64], i64 } }

@__spirv_BuiltInGlobalInvocationId = external addrspace(7) global <3 x i64>

define spir_kernel void @vadd(ptr byval(%array) %c, ptr byval(%array) %a, ptr byval(%array) %b) {
  %ids = load <3 x i64>, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId
  %i = extractelement <3 x i64> %ids, i64 0
  %length.at = getelementptr inbounds i8, ptr %c, i64 24
  %length = load i64, ptr %length.at
  %inside = icmp ult i64 %i, %length
  br i1 %inside, label %add, label %done

add:
  %a.data = load ptr addrspace(1), ptr %a
  %a.at = getelementptr inbounds float, ptr addrspace(1) %a.data, i64 %i
  %x = load float, ptr addrspace(1) %a.at
  %b.data = load ptr addrspace(1), ptr %b
  %b.at = getelementptr inbounds float, ptr addrspace(1) %b.data, i64 %i
  %y = load float, ptr addrspace(1) %b.at
  %sum = fadd float %x, %y
  %c.data = load ptr addrspace(1), ptr %c
  %c.at = getelementptr inbounds float, ptr addrspace(1) %c.data, i64 %i
  store float %sum, ptr addrspace(1) %c.at
  br label %done

done:
  ret void
}

!julia.kernel = !{!0}
!0 = !{ptr @vadd}
