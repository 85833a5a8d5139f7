; A collective on a class around a number, as SYCL calls it, works on the number.
; RUN: %opt -passes=spirv-legalize-wrapped-numbers -S %s | FileCheck %s
; RUN: spirv-legalize %s --driver=$TEST_DRIVER --run --global 4 --local 4 --arg 'i16[]=1,2,3,4' | grep '= 2, 1, 4, 3$'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

%bits = type { i16 }

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func void @_Z33__spirv_GroupNonUniformShuffleXorI4bitsET_iS1_j(ptr sret(%bits), i32, ptr byval(%bits), i32) convergent

; CHECK:      [[OWN:%.*]] = load i16, ptr %from
; CHECK-NEXT: [[OTHER:%.*]] = call spir_func i16 @_Z33__spirv_GroupNonUniformShuffleXorisi(i32 3, i16 [[OWN]], i32 1)
; CHECK-NEXT: store i16 [[OTHER]], ptr %to
define spir_kernel void @run(ptr addrspace(1) %all) {
  %from = alloca %bits
  %to = alloca %bits
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i16, ptr addrspace(1) %all, i64 %id
  %own = load i16, ptr addrspace(1) %at
  store i16 %own, ptr %from
  call spir_func void @_Z33__spirv_GroupNonUniformShuffleXorI4bitsET_iS1_j(ptr sret(%bits) %to, i32 3, ptr byval(%bits) %from, i32 1)
  %other = load i16, ptr %to
  store i16 %other, ptr addrspace(1) %at
  ret void
}
