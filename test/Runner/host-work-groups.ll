target triple = "spirv32"

@__spirv_BuiltInLocalInvocationId = external addrspace(1) constant <3 x i32>
@total = internal addrspace(3) global i32 undef

; RUN: spirv-run --reference %s --kernel ids --global 4,2 --local 2,2 --arg '{i32,i32,i32}[8]' \
; RUN:   | FileCheck %s --check-prefix=IDS
; IDS: = {0,0,0}, {1,0,0}, {0,0,1}, {1,0,1}, {0,1,0}, {1,1,0}, {0,1,1}, {1,1,1}
define spir_kernel void @ids(ptr addrspace(1) %out) {
  %linear = call spir_func i32 @_Z20get_global_linear_idv()
  call spir_func void @_Z18work_group_barrierj(i32 1)
  %local = load <3 x i32>, ptr addrspace(1) @__spirv_BuiltInLocalInvocationId
  %group = call spir_func i32 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  %all = insertelement <3 x i32> %local, i32 %group, i32 2
  %at = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %linear
  store <3 x i32> %all, ptr addrspace(1) %at, align 4
  ret void
}

; Each group reverses its values and adds their sum. A negative value traps in
; a call before the barrier, so it counts as 0 and stays in its place.
; RUN: %exits 4 spirv-run --reference %s --kernel reverse --global 8 --local 4 --arg 'i32[]=1,2,3,4,100,-1,300,400' \
; RUN:   --arg 'local[16]' | FileCheck %s --check-prefix=REVERSE
; REVERSE:      = 14, 13, 12, 11, 1200, -1, 800, 900
; REVERSE-NEXT: 1 work-item trapped on the host
define spir_kernel void @reverse(ptr addrspace(1) %buffer, ptr addrspace(3) %shared) {
  %id = call spir_func i32 @_Z13get_global_idj(i32 0)
  %lane = call spir_func i32 @_Z12get_local_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %buffer, i32 %id
  %x = load i32, ptr addrspace(1) %at
  call void @check(i32 %x)
  %own = getelementptr i32, ptr addrspace(3) %shared, i32 %lane
  store i32 %x, ptr addrspace(3) %own
  atomicrmw add ptr addrspace(3) @total, i32 %x monotonic
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  %mirror = sub i32 3, %lane
  %other = getelementptr i32, ptr addrspace(3) %shared, i32 %mirror
  %y = load i32, ptr addrspace(3) %other
  %sum = load i32, ptr addrspace(3) @total
  %result = add i32 %y, %sum
  store i32 %result, ptr addrspace(1) %at
  ret void
}

define void @check(i32 %x) {
  %negative = icmp slt i32 %x, 0
  br i1 %negative, label %fail, label %pass
fail:
  call void @llvm.trap()
  unreachable
pass:
  ret void
}

declare spir_func i32 @_Z13get_global_idj(i32)
declare spir_func i32 @_Z12get_local_idj(i32)
declare spir_func i32 @_Z20get_global_linear_idv()
declare spir_func i32 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
declare spir_func void @_Z18work_group_barrierj(i32)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
declare void @llvm.trap()
