; A builtin variable may be read through any type, offset or copy; the driver sees only whole loads.
; RUN: %opt -passes=spirv-legalize-builtin-variables -S %s | FileCheck %s
; RUN: %link && spirv-legalize %t.bc --check --global 8,4,2 --local 2,2,2 --arg 'u64[4096]=random'
; RUN: spirv-legalize %t.bc --check --limb-bits=32 --global 8,4,2 --local 2,2,2 --arg 'u64[4096]=random'
; RUN: %if backend %{ %through-llc %}

target datalayout = "e-i64:64-v192:256-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: @__spirv_BuiltInGlobalInvocationId = external addrspace(7) global <3 x i64>
; CHECK: @__spirv_BuiltInLocalInvocationId = external addrspace(7) global <3 x i64>
; CHECK: @__spirv_BuiltInWorkgroupId = external addrspace(7) constant <3 x i64>
; CHECK: @__spirv_BuiltInGlobalLinearId = external addrspace(7) global i64
@__spirv_BuiltInGlobalInvocationId = external addrspace(7) global <3 x i64>
@__spirv_BuiltInLocalInvocationId = external addrspace(7) global [3 x i64]
@__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>
@__spirv_BuiltInGlobalLinearId = external addrspace(7) global i64

define internal i64 @second(ptr addrspace(7) %variable) noinline {
  %slot = alloca ptr addrspace(7)
  store ptr addrspace(7) %variable, ptr %slot
  %again = load ptr addrspace(7), ptr %slot
  %at = getelementptr i64, ptr addrspace(7) %again, i64 1
  %value = load i64, ptr addrspace(7) %at
  ret i64 %value
}

define internal i64 @first(ptr addrspace(4) %variable) {
  %value = load i64, ptr addrspace(4) %variable
  ret i64 %value
}

; CHECK-LABEL: @run(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %copy = alloca [3 x i64]
  ; CHECK:      [[LINEAR:%.*]] = load i64, ptr addrspace(7) @__spirv_BuiltInGlobalLinearId
  ; CHECK-NEXT: trunc i64 [[LINEAR]] to i32
  %id = load i32, ptr addrspace(7) @__spirv_BuiltInGlobalLinearId
  %out = getelementptr [64 x i64], ptr addrspace(1) %io, i32 %id

  ; CHECK:      [[WHOLE:%.*]] = load <3 x i64>, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId
  ; CHECK-NEXT: bitcast <3 x i64> [[WHOLE]] to <6 x i32>
  %halves = load <6 x i32>, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId, align 32
  store <6 x i32> %halves, ptr addrspace(1) %out, align 8

  ; CHECK: lshr i192 {{.*}}, 56
  %straddling = load i16, ptr addrspace(7) getelementptr (i8, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId, i64 7), align 1
  %out.4 = getelementptr i64, ptr addrspace(1) %out, i32 4
  store i16 %straddling, ptr addrspace(1) %out.4

  ; CHECK: select i1 %odd, ptr
  ; CHECK: %indexed = load i64, ptr %
  %odd = trunc i32 %id to i1
  %either = select i1 %odd, ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId, ptr addrspace(7) @__spirv_BuiltInLocalInvocationId
  %axis = urem i32 %id, 3
  %element = getelementptr i64, ptr addrspace(7) %either, i32 %axis
  %indexed = load i64, ptr addrspace(7) %element
  %out.5 = getelementptr i64, ptr addrspace(1) %out, i32 5
  store i64 %indexed, ptr addrspace(1) %out.5

  ; CHECK: call void @llvm.memcpy.p0.p0.i64(
  call void @llvm.memcpy.p0.p7.i64(ptr %copy, ptr addrspace(7) @__spirv_BuiltInLocalInvocationId, i64 24, i1 false)
  %copied = load [3 x i64], ptr %copy
  %out.6 = getelementptr i64, ptr addrspace(1) %out, i32 6
  store [3 x i64] %copied, ptr addrspace(1) %out.6

  ; CHECK-NOT: call i64 @second
  %passed = call i64 @second(ptr addrspace(7) @__spirv_BuiltInGlobalInvocationId)
  %out.9 = getelementptr i64, ptr addrspace(1) %out, i32 9
  store i64 %passed, ptr addrspace(1) %out.9

  %group = call i64 @first(ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInWorkgroupId to ptr addrspace(4)))
  %out.10 = getelementptr i64, ptr addrspace(1) %out, i32 10
  store i64 %group, ptr addrspace(1) %out.10
  ret void
}
