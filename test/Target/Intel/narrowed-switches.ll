; Intel's GPU compiler crashes when it has narrowed a 64-bit selector to two bits of the group's id.
; RUN: %opt -passes=spirv-legalize-narrowed-switches -S %s | FileCheck %s
; RUN: %if intel-gpu %{ %shows-fault tool %} %else %{ %check %}
; SYMPTOM: Segmentation fault {{.*}}ocloc

target triple = "spirv64-unknown-unknown"

declare i64 @get(ptr addrspace(1), i32)
declare void @put(ptr addrspace(1), i32, i64)
declare spir_func i64 @_Z12get_group_idj(i32)

; CHECK: %[[SHORT:.*]] = trunc i64 %mode to i32
; CHECK-NEXT: switch i32 %[[SHORT]]
; CHECK: select i1 %{{.*}}, i32 %{{.*}}, i32 2147483647
; CHECK-NEXT: switch i32
define spir_kernel void @run(ptr addrspace(1) %io) {
  %group = call spir_func i64 @_Z12get_group_idj(i32 0)
  %mode = and i64 %group, 3
  switch i64 %mode, label %next [ i64 2, label %end ]
next:
  %x = call i64 @get(ptr addrspace(1) %io, i32 0)
  call void @put(ptr addrspace(1) %io, i32 8, i64 %x)
  ; The low word alone would often take the case.
  %selector = shl i64 %x, 31
  switch i64 %selector, label %end [ i64 0, label %zero ]
zero:
  call void @put(ptr addrspace(1) %io, i32 9, i64 1)
  br label %end
end:
  ret void
}
