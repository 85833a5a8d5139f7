; A mismatch says where the result is right, an inexact function may err, and a trap or an overrun has its place.
; DEFINE: %{launch} = --global 4 --arg 'f32[]=0.5,1,2,-3'
; RUN: sed 's/fadd/fsub/' %s > %t.wrong.ll && spirv-legalize %t.wrong.ll -o %t.wrong.spv
; RUN: %exits 1 spirv-run %t.wrong.spv --reference %s --legalized %t.wrong.ll %{launch} | FileCheck %s -DIR=wrong
; RUN: cp %s %t.right.ll
; RUN: %exits 1 spirv-run %t.wrong.spv --reference %s --legalized %t.right.ll %{launch} | FileCheck %s -DIR=right
; CHECK:      mismatch: {{.*}}; 1 work-item trapped on the host, first work-item 3 at fault.cl:4
; CHECK:      on the host, the legalized IR is [[IR]]
; CHECK-NEXT: with the driver's optimizer off, the module is wrong

; One unit more in the last place of the exponential is within its error.
; RUN: sed 's/%bits, 0/%bits, 1/' %s | spirv-legalize - -o %t.near.spv
; RUN: %exits 4 spirv-run %t.near.spv --reference %s %{launch} | grep '^match.* within the error that OpenCL allows'
; RUN: %exits 1 spirv-run %t.near.spv --reference %s --exact %{launch}
; RUN: sed 's/%bits, 0/%bits, 40/' %s | spirv-legalize - -o %t.far.spv
; RUN: %exits 1 spirv-run %t.far.spv --reference %s %{launch}

; RUN: %exits 3 spirv-legalize %s --check --global 4 --arg 'f32[3]' 2>&1 \
; RUN:   | grep 'work-item 3 accesses 4 bytes at offset 12 of arg 0, which has 12, at fault.cl:2'

; RUN: spirv-legalize %s --run --global 1 --arg 'f32[2]' --hex | grep -x 'arg 0: f32.2. = 0x3fa00000, 0x00000000'
; RUN: spirv-legalize %s --run --global 1 --arg 'f32[1]' --write 0=%t.out | count 0
; RUN: od -An -tx4 %t.out | grep -x ' 3fa00000'
; RUN: %exits 2 spirv-legalize %s --run --global 1 --arg 'f32[1]' --write 1=%t.out 2>&1 | grep 'which is no buffer'

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func float @_Z3expf(float)

define spir_kernel void @run(ptr addrspace(1) %all) !dbg !3 {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr float, ptr addrspace(1) %all, i64 %id
  %x = load float, ptr addrspace(1) %own, !dbg !4
  %negative = fcmp olt float %x, 0.0
  br i1 %negative, label %failure, label %success
failure:
  call void @llvm.trap(), !dbg !5
  unreachable
success:
  %power = call spir_func float @_Z3expf(float %x)
  %bits = bitcast float %power to i32
  %moved = add i32 %bits, 0
  %back = bitcast i32 %moved to float
  %sum = fadd float %back, 0.25
  store float %sum, ptr addrspace(1) %own
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "fault.cl", directory: "")
!3 = distinct !DISubprogram(name: "run", file: !2, line: 1, type: !6, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocation(line: 4, scope: !3)
!6 = !DISubroutineType(types: !{null})
