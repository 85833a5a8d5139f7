; Six work-items, in sub-groups of four and two.
; DEFINE: %{run} = spirv-run --reference %s --global 6 --kernel

target triple = "spirv64"

; Item i offers 10 + i. Each result is a row of six.
; RUN: %{run} wide --arg 'i128[66]' | FileCheck %s --check-prefix=WIDE
; WIDE: arg 0:
define spir_kernel void @wide(ptr addrspace(1) %out) !intel_reqd_sub_group_size !{i32 4} {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %id.wide = zext i64 %id to i128
  %x = add i128 %id.wide, 10
  %negated = sub i128 0, %x
  ; WIDE-SAME: 12, 12, 12, 12, 14, 15
  %shuffle = call spir_func i128 @_Z17sub_group_shuffleoj(i128 %x, i32 2)
  call void @put(ptr addrspace(1) %out, i32 0, i128 %shuffle)
  ; WIDE-SAME: 11, 12, 13, 13, 15, 15
  %down = call spir_func i128 @_Z22sub_group_shuffle_downnj(i128 %x, i32 1)
  call void @put(ptr addrspace(1) %out, i32 1, i128 %down)
  ; WIDE-SAME: 10, 10, 11, 12, 14, 14
  %up = call spir_func i128 @_Z32__spirv_GroupNonUniformShuffleUpioj(i32 3, i128 %x, i32 1)
  call void @put(ptr addrspace(1) %out, i32 2, i128 %up)
  ; WIDE-SAME: 11, 10, 13, 12, 15, 14
  %xor = call spir_func i128 @__spirv_SubgroupShuffleXorINTEL(i128 %x, i32 1)
  call void @put(ptr addrspace(1) %out, i32 3, i128 %xor)
  ; WIDE-SAME: 13, -10, -11, -12, 14, -14
  %intel.down = call spir_func i128 @_Z28intel_sub_group_shuffle_downooj(i128 %x, i128 %negated, i32 3)
  call void @put(ptr addrspace(1) %out, i32 4, i128 %intel.down)
  ; WIDE-SAME: -13, 10, 11, 12, 14, 14
  %intel.up = call spir_func i128 @_Z26intel_sub_group_shuffle_upooj(i128 %negated, i128 %x, i32 1)
  call void @put(ptr addrspace(1) %out, i32 5, i128 %intel.up)
  ; WIDE-SAME: 11, 11, 11, 11, 15, 15
  %broadcast = call spir_func i128 @_Z22__spirv_GroupBroadcastioj(i32 3, i128 %x, i32 1)
  call void @put(ptr addrspace(1) %out, i32 6, i128 %broadcast)
  ; WIDE-SAME: 46, 46, 46, 46, 29, 29
  %sum = call spir_func i128 @_Z20sub_group_reduce_addo(i128 %x)
  call void @put(ptr addrspace(1) %out, i32 7, i128 %sum)
  ; WIDE-SAME: 10, 21, 33, 46, 14, 29
  %inclusive = call spir_func i128 @_Z28sub_group_scan_inclusive_addo(i128 %x)
  call void @put(ptr addrspace(1) %out, i32 8, i128 %inclusive)
  ; WIDE-SAME: 0, 10, 21, 33, 0, 14
  %exclusive = call spir_func i128 @_Z17__spirv_GroupIAddiio(i32 3, i32 2, i128 %x)
  call void @put(ptr addrspace(1) %out, i32 9, i128 %exclusive)
  ; WIDE-SAME: -15, -15, -15, -15, -15, -15
  %least = call spir_func i128 @_Z21work_group_reduce_minn(i128 %negated)
  call void @put(ptr addrspace(1) %out, i32 10, i128 %least)
  ret void
}

; Item 1 shuffles once more than the others, which wait for it.
; RUN: %{run} divergent --arg 'f32[]=0.5,1,2,3,4,5' | FileCheck %s --check-prefix=DIVERGENT
; DIVERGENT: = 1, 0.5, 3, 2, 5, 4
define spir_kernel void @divergent(ptr addrspace(1) %buffer) !intel_reqd_sub_group_size !{i32 4} {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr float, ptr addrspace(1) %buffer, i64 %id
  %x = load float, ptr addrspace(1) %at
  %alone = icmp eq i64 %id, 1
  br i1 %alone, label %extra, label %join
extra:
  call spir_func i24 @_Z17sub_group_shuffleDU24_j(i24 1, i32 1)
  br label %join
join:
  %y = call spir_func float @_Z21sub_group_shuffle_xorfj(float %x, i32 1)
  store float %y, ptr addrspace(1) %at
  ret void
}

define void @put(ptr addrspace(1) %out, i32 %row, i128 %value) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr [6 x i128], ptr addrspace(1) %out, i32 %row, i64 %id
  store i128 %value, ptr addrspace(1) %at
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i24 @_Z17sub_group_shuffleDU24_j(i24, i32)
declare spir_func float @_Z21sub_group_shuffle_xorfj(float, i32)
declare spir_func i128 @_Z17sub_group_shuffleoj(i128, i32)
declare spir_func i128 @_Z22sub_group_shuffle_downnj(i128, i32)
declare spir_func i128 @_Z32__spirv_GroupNonUniformShuffleUpioj(i32, i128, i32)
declare spir_func i128 @__spirv_SubgroupShuffleXorINTEL(i128, i32)
declare spir_func i128 @_Z28intel_sub_group_shuffle_downooj(i128, i128, i32)
declare spir_func i128 @_Z26intel_sub_group_shuffle_upooj(i128, i128, i32)
declare spir_func i128 @_Z22__spirv_GroupBroadcastioj(i32, i128, i32)
declare spir_func i128 @_Z20sub_group_reduce_addo(i128)
declare spir_func i128 @_Z28sub_group_scan_inclusive_addo(i128)
declare spir_func i128 @_Z17__spirv_GroupIAddiio(i32, i32, i128)
declare spir_func i128 @_Z21work_group_reduce_minn(i128)
