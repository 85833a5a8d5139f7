; Only the chosen lanes are read and written.
; RUN: %opt -passes=spirv-legalize-masked-memory -S %s | FileCheck %s --implicit-check-not='call {{.*}}masked'
; RUN: spirv-legalize %s --run --global 1 --arg 'i32[]=1,0,0,1' --arg 'i128[]=10,20,30,-40' --arg 'i128[]=1,2,3,4' \
; RUN:   | FileCheck %s --check-prefix=VALUES
; VALUES: arg 2: i128[4] = 10, 2, 3, -40

target triple = "spirv64-unknown-unknown"

declare <4 x i128> @llvm.masked.load.v4i128.p1(ptr addrspace(1), i32, <4 x i1>, <4 x i128>)
declare void @llvm.masked.scatter.v4i128.v4p1(<4 x i128>, <4 x ptr addrspace(1)>, i32, <4 x i1>)

; CHECK-COUNT-4: load i128
; CHECK-COUNT-4: store i128
define spir_kernel void @copy(ptr addrspace(1) %flags, ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %words = load <4 x i32>, ptr addrspace(1) %flags
  %mask = icmp ne <4 x i32> %words, zeroinitializer
  %values = call <4 x i128> @llvm.masked.load.v4i128.p1(ptr addrspace(1) %from, i32 8, <4 x i1> %mask, <4 x i128> poison)
  %places = getelementptr i128, ptr addrspace(1) %to, <4 x i64> <i64 0, i64 1, i64 2, i64 3>
  call void @llvm.masked.scatter.v4i128.v4p1(<4 x i128> %values, <4 x ptr addrspace(1)> %places, i32 8, <4 x i1> %mask)
  ret void
}
