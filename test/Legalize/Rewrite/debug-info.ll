; New instructions keep the old ones' locations, and a variable becomes a fragment for each limb.
; RUN: %opt -passes=spirv-legalize-types -S %s | FileCheck %s --implicit-check-not='{{dbg.value.*i(24|65|128) }}'
; RUN: spirv-legalize %s --check --global 1 --arg 'u64[4]=random' --arg i128=-3

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: define spir_kernel void @run(
; CHECK-SAME:    !dbg ![[#FUNCTION:]]
define spir_kernel void @run(ptr addrspace(1) %out, i128 %given) !dbg !3 {
  ; CHECK: dbg{{.}}value({{.*}}i64 %{{.*}}![[#GIVEN:]], {{.*}}!DIExpression(DW_OP_LLVM_fragment, 0, 64)
  ; CHECK: dbg{{.}}value({{.*}}i64 %{{.*}}![[#GIVEN]], {{.*}}!DIExpression(DW_OP_LLVM_fragment, 64, 64)
  call void @llvm.dbg.value(metadata i128 %given, metadata !10, metadata !DIExpression()), !dbg !20

  ; CHECK: load i64, {{.*}}, !dbg ![[#LOAD:]]
  ; CHECK: load i64, {{.*}}, !dbg ![[#LOAD]]
  %old = load i128, ptr addrspace(1) %out, !dbg !21
  ; CHECK: mul i64 {{.*}}, !dbg ![[#MULTIPLY:]]
  %product = mul i128 %old, %given, !dbg !22

  ; A fragment of a larger variable is split further, and leaves the padding out.
  ; CHECK: dbg{{.}}value({{.*}}!DIExpression(DW_OP_LLVM_fragment, 128, 64)
  ; CHECK: dbg{{.}}value({{.*}}!DIExpression(DW_OP_LLVM_fragment, 192, 1)
  %odd = trunc i128 %product to i65, !dbg !22
  call void @llvm.dbg.value(metadata i65 %odd, metadata !11, metadata !DIExpression(DW_OP_LLVM_fragment, 128, 65)), !dbg !22

  ; CHECK: dbg{{.}}value({{.*}}i32 %{{.*}}!DIExpression(){{[,)]}}
  %short = trunc i128 %product to i24, !dbg !22
  call void @llvm.dbg.value(metadata i24 %short, metadata !12, metadata !DIExpression()), !dbg !22

  ; CHECK: dbg{{.}}value({{.*}}i64 5, {{.*}}DW_OP_LLVM_fragment, 0, 64)
  ; CHECK: dbg{{.}}value({{.*}}i64 1, {{.*}}DW_OP_LLVM_fragment, 64, 64)
  call void @llvm.dbg.value(metadata i128 18446744073709551621, metadata !10, metadata !DIExpression()), !dbg !22

  ; Arithmetic on the whole number cannot be split, so the variable is unknown from here.
  ; CHECK: dbg{{.}}value({{.*}}i8 poison, {{.*}}![[#GIVEN]],
  call void @llvm.dbg.value(metadata i128 %product, metadata !10, metadata !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)), !dbg !22

  ; CHECK-COUNT-2: store i64 {{.*}}, !dbg
  store i128 %product, ptr addrspace(1) %out, !dbg !22
  ret void, !dbg !22
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

; CHECK-DAG: ![[#FUNCTION]] = distinct !DISubprogram(name: "run"
; CHECK-DAG: ![[#GIVEN]] = !DILocalVariable(name: "given"
; CHECK-DAG: ![[#LOAD]] = !DILocation(line: 2, column: 9
; CHECK-DAG: ![[#MULTIPLY]] = !DILocation(line: 3, column: 14
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "wide.c", directory: "")
!3 = distinct !DISubprogram(name: "run", file: !2, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !1)
!10 = !DILocalVariable(name: "given", arg: 2, scope: !3, type: !DIBasicType(name: "i128", size: 128, encoding: DW_ATE_signed))
!11 = !DILocalVariable(name: "pair", scope: !3, type: !DIBasicType(name: "i256", size: 256, encoding: DW_ATE_signed))
!12 = !DILocalVariable(name: "short", scope: !3, type: !DIBasicType(name: "i24", size: 24, encoding: DW_ATE_signed))
!20 = !DILocation(line: 1, column: 1, scope: !3)
!21 = !DILocation(line: 2, column: 9, scope: !3)
!22 = !DILocation(line: 3, column: 14, scope: !3)
