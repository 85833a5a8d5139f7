; Under its extension an annotation stays, with its arguments as they are, and follows its pointer to global memory.
; RUN: spirv-legalize %s --spirv-ext=+SPV_INTEL_fpga_memory_attributes --emit=llvm | FileCheck %s
; RUN: %if translator %{ spirv-legalize %s --spirv-ext=+SPV_INTEL_fpga_memory_attributes --emit=spirv-asm \
; RUN:   | grep 'UserSemantic "mine' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: @arguments = {{.*}} { i1 } { i1 true }
@text = private addrspace(1) constant [5 x i8] c"mine\00", section "llvm.metadata"
@arguments = private addrspace(1) constant { i1 } { i1 true }, section "llvm.metadata"

declare ptr @llvm.ptr.annotation.p0.p1(ptr, ptr addrspace(1), ptr addrspace(1), i32, ptr addrspace(1))

; CHECK: call ptr addrspace(1) @llvm.ptr.annotation.p1.p1(
define spir_kernel void @run(ptr addrspace(1) %io) {
  %flat = addrspacecast ptr addrspace(1) %io to ptr
  %field = getelementptr i32, ptr %flat, i64 1
  %marked = call ptr @llvm.ptr.annotation.p0.p1(ptr %field, ptr addrspace(1) @text, ptr addrspace(1) @text, i32 1, ptr addrspace(1) @arguments)
  store i32 7, ptr %marked
  ret void
}
