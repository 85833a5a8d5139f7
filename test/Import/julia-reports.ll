; Julia's packages print an exception before its trap, so that trap prints no second line. Any other trap does.
; DEFINE: %{run} = spirv-legalize %s --run --global 2 --arg 'u32[]=0,1'
; RUN: %exits 4 %{run} 2>&1 | FileCheck %s --implicit-check-not=error:
; RUN: %exits 4 %{run} --failures=state 2>&1 | grep '; 2 in all'

; CHECK-DAG: ERROR: Out-of-bounds array access.
; CHECK-DAG: error: work-item 1 of 'run' failed: trap

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

@text = private addrspace(2) constant [36 x i8] c"ERROR: Out-of-bounds array access.\0A\00"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i32 @printf(ptr addrspace(2), ...)

define internal void @throw_boundserror() noinline {
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @text)
  ret void
}

define spir_kernel void @run(ptr addrspace(1) %all) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %all, i64 %id
  %x = load i32, ptr addrspace(1) %own
  switch i32 %x, label %done [ i32 0, label %reported
                               i32 1, label %unreported ]
reported:
  call void @throw_boundserror()
  call void @llvm.trap()
  unreachable
unreported:
  call void @llvm.trap()
  unreachable
done:
  ret void
}

!julia.kernel = !{!0}
!0 = !{ptr @run}
