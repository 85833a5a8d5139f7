; llvmpipe runs the second block once more after all items have left, when its address is far outside the buffer.
; RUN: %opt -passes=spirv-legalize-idle-loads -S %s | FileCheck %s
; RUN: %if mesa %{ %shows-fault tool %} %else %{ spirv-legalize %s --check %} \
; RUN:   --global 16 --arg 'u32[256]=random' --arg u64=1 --arg u64=0x10000000000
; SYMPTOM: the device run crashed (Segmentation fault)

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK-LABEL: @second(
; CHECK:         call {{.*}} @_Z12get_local_idj
define internal spir_func i32 @second(ptr addrspace(1) %pair) {
  %at = getelementptr i32, ptr addrspace(1) %pair, i64 1
  %value = load i32, ptr addrspace(1) %at
  ret i32 %value
}

; CHECK-LABEL: @run(
; CHECK:         [[ZERO:%.*]] = and i64 %{{.*}}, 1
; CHECK:         %before = load i32, ptr addrspace(1) %io
; CHECK:         [[MOVED:%.*]] = getelementptr i8, ptr addrspace(1) %shared, i64 [[ZERO]]
; CHECK-NEXT:    %after = load i32, ptr addrspace(1) [[MOVED]]
; CHECK:         %mine = load i32, ptr addrspace(1) %own
define spir_kernel void @run(ptr addrspace(1) %io, i64 %end, i64 %step) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %early = getelementptr [64 x i32], ptr addrspace(1) %io, i64 3, i64 %id
  %own = getelementptr [64 x i32], ptr addrspace(1) %io, i64 2, i64 %id
  br label %test
test:
  %index = phi i64 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %total, %body ]
  %before = load i32, ptr addrspace(1) %io
  %seen = xor i32 %sum, %before
  store i32 %seen, ptr addrspace(1) %early
  %more = icmp ult i64 %index, %end
  br i1 %more, label %body, label %done
body:
  %shared = getelementptr i32, ptr addrspace(1) %io, i64 %index
  %after = load i32, ptr addrspace(1) %shared
  %called = call spir_func i32 @second(ptr addrspace(1) %shared)
  %mine = load i32, ptr addrspace(1) %own
  %pair = add i32 %after, %called
  %total = add i32 %pair, %mine
  store i32 %total, ptr addrspace(1) %own
  %next = add i64 %index, %step
  br label %test
done:
  ret void
}
