; The device against the host.
; RUN: spirv-as --target-env spv1.2 %S/Inputs/kernels.spvasm -o %t.spv
; DEFINE: %{check} = spirv-run %t.spv --reference %s

; The host's add saturates, and the device's wraps.
; RUN: %{check} --kernel add --global 3 --arg 'i32[]=1,2,3' --arg i32=5 | FileCheck %s --check-prefix=SAME
; SAME: match: the device and the host agree on 3 elements (seed 1)
; RUN: %exits 1 %{check} --kernel add --global 3 --arg 'u32[]=1,0xffffffff,3' --arg i32=5 --seed 7 \
; RUN:   | FileCheck %s --check-prefix=DIFFERENT
; DIFFERENT:      mismatch: the device and the host differ (seed 7)
; DIFFERENT-NEXT: arg 0: u32[3] differs in 1 element
; DIFFERENT-NEXT:   [1] host 4294967295, device 4

; The host's idle stores another NaN, and then traps.
; RUN: %exits 4 %{check} --kernel idle --global 1 --arg 'f32[]=nan' | FileCheck %s --check-prefix=NAN
; NAN: match: {{.*}}; 1 work-item trapped on the host
; RUN: %exits 1 %{check} --kernel idle --global 1 --arg 'u32[]=0x7fc00000'

; The host has the device's sub-groups.
; RUN: %{check} --kernel groups --global 48 --local 24 --arg 'i32[48]'
; RUN: %{check} --kernel groups --global 8,6 --local 4,3 --arg 'i32[48]'

; RUN: %exits 1 %{check} --kernel fixed --global 8 --arg 'i32[1]' 2>&1 | FileCheck %s --check-prefix=ABSENT
; ABSENT: compare.ll has no kernel 'fixed'

target triple = "spirv64"

define spir_kernel void @add(ptr addrspace(1) %buffer, i32 %value) {
  %id = call spir_func i64 @_Z20get_global_linear_idv()
  %at = getelementptr i32, ptr addrspace(1) %buffer, i64 %id
  %old = load i32, ptr addrspace(1) %at
  %new = call i32 @llvm.uadd.sat.i32(i32 %old, i32 %value)
  store i32 %new, ptr addrspace(1) %at
  ret void
}

define spir_kernel void @idle(ptr addrspace(1) %buffer) {
  store i32 -1, ptr addrspace(1) %buffer
  call void @llvm.trap()
  unreachable
}

define spir_kernel void @groups(ptr addrspace(1) %buffer) {
  %id = call spir_func i64 @_Z20get_global_linear_idv()
  %size = call spir_func i32 @_Z18get_sub_group_sizev()
  %lane = call spir_func i32 @_Z22get_sub_group_local_idv()
  %scaled = mul i32 %size, 100
  %both = add i32 %scaled, %lane
  %at = getelementptr i32, ptr addrspace(1) %buffer, i64 %id
  store i32 %both, ptr addrspace(1) %at
  ret void
}

declare spir_func i64 @_Z20get_global_linear_idv()
declare spir_func i32 @_Z18get_sub_group_sizev()
declare spir_func i32 @_Z22get_sub_group_local_idv()
declare i32 @llvm.uadd.sat.i32(i32, i32)
declare void @llvm.trap()
