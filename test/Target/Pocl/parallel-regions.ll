; pocl would put barriers into the inner loop, which items reach a different number of times. A loop that is never entered
; makes it use its other compiler.
; RUN: %opt -passes=spirv-legalize-parallel-regions -S %s | FileCheck %s
; DEFINE: %{launch} = --global 16 --local 4 --arg 'u32[16]=random' --arg u32=5
; RUN: %if pocl %{ %shows-fault tool %{launch} %} %else %{ spirv-legalize %s --check %{launch} %}
; SYMPTOM: [0] host 2693212500, device 2669946452

; CHECK:      [[DIMENSIONS:%.*]] = call spir_func i32 @_Z12get_work_dimv()
; CHECK-NEXT: icmp sgt i32 [[DIMENSIONS]], 3
; CHECK:      ret void
; CHECK-COUNT-2: call spir_func void @_Z7barrierj(i32 0)

target triple = "spirv64-unknown-unknown"
declare spir_func i64 @_Z12get_local_idj(i32)
define spir_kernel void @k(ptr addrspace(1) %io, i32 %columns) {
entry:
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(1) %io, i64 %id
  %first = load i32, ptr addrspace(1) %own
  %rows = and i64 %id, 3
  br label %outer
outer:
  %row = phi i64 [ 0, %entry ], [ %next.row, %latch ]
  %start = phi i32 [ %first, %entry ], [ %new, %latch ]
  br label %inner
inner:
  %column = phi i32 [ 0, %outer ], [ %next.column, %inner ]
  %old = phi i32 [ %start, %outer ], [ %new, %inner ]
  %scaled = mul i32 %old, 33
  %new = xor i32 %scaled, %column
  %next.column = add i32 %column, 1
  %more.columns = icmp ne i32 %next.column, %columns
  br i1 %more.columns, label %inner, label %latch
latch:
  %next.row = add i64 %row, 1
  %more.rows = icmp ult i64 %row, %rows
  br i1 %more.rows, label %outer, label %done
done:
  store i32 %new, ptr addrspace(1) %own
  ret void
}
