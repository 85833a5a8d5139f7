; Where a trap cannot simply end the work-item, a warning names the line and what may happen.
; RUN: spirv-legalize %s -o %t.spv 2>&1 | FileCheck %s --implicit-check-not=warning:
; RUN: spirv-legalize %s --keep-traps --emit=llvm -o %t.ll 2>&1 | count 0

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i32 @_Z17sub_group_shufflejj(i32, i32) convergent

; CHECK-DAG: warning: {{.*}}a trap only returns from this function to a caller in another module
define i32 @library(i1 %bad) {
  br i1 %bad, label %failure, label %success
failure:
  call void @llvm.trap()
  unreachable
success:
  ret i32 1
}

; CHECK-DAG: traps.cl:7:3: warning: {{.*}}a work-item that has trapped still runs this
define spir_kernel void @checked_load_decides(ptr addrspace(1) %counts, i32 %index) !dbg !3 {
  %bad = icmp ugt i32 %index, 9
  br i1 %bad, label %failure, label %success
failure:
  call void @llvm.trap()
  unreachable
success:
  %address = getelementptr i32, ptr addrspace(1) %counts, i32 %index
  %count = load i32, ptr addrspace(1) %address, !dbg !4
  ; A kernel gets one warning.
  %next = getelementptr i32, ptr addrspace(1) %counts, i32 %count
  %second = load i32, ptr addrspace(1) %next
  call spir_func i32 @_Z17sub_group_shufflejj(i32 0, i32 %second)
  ret void
}

; CHECK-DAG: warning: in function 'nested': a work-item that has trapped takes this branch by its own values
define spir_kernel void @nested(ptr addrspace(1) %flags, i1 %bad) {
  br i1 %bad, label %failure, label %success
failure:
  call void @llvm.trap()
  unreachable
success:
  %first = load volatile i1, ptr addrspace(1) %flags
  br i1 %first, label %inner, label %done
inner:
  %second = load volatile i1, ptr addrspace(1) %flags
  br i1 %second, label %wait, label %done
wait:
  call spir_func i32 @_Z17sub_group_shufflejj(i32 0, i32 0)
  br label %done
done:
  ret void
}

; CHECK-DAG: traps.cl:21:5: warning: {{.*}}every path from this operation ends in a trap
define spir_kernel void @wait_then_trap() !dbg !5 {
  call spir_func i32 @_Z17sub_group_shufflejj(i32 0, i32 0), !dbg !6
  call void @llvm.trap()
  unreachable
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "traps.cl", directory: "")
!3 = distinct !DISubprogram(name: "checked_load_decides", file: !2, line: 5, type: !7, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = distinct !DISubprogram(name: "wait_then_trap", file: !2, line: 20, type: !7, spFlags: DISPFlagDefinition, unit: !1)
!6 = !DILocation(line: 21, column: 5, scope: !5)
!7 = !DISubroutineType(types: !{null})
