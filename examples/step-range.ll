; r[i] for a range start:step:stop and a 32-bit index, as Julia checks it: the
; distance (i - 1) * step is computed in i128, so that it cannot overflow.

target triple = "spirv64-unknown-unknown"

%Range = type { i64, i64, i64 }

declare spir_func i64 @_Z13get_global_idj(i32)
declare void @llvm.trap()

define spir_kernel void @index(ptr addrspace(1) %out, ptr byval(%Range) align 8 %range) {
  %fields = load %Range, ptr %range
  %start = extractvalue %Range %fields, 0
  %step = extractvalue %Range %fields, 1
  %stop = extractvalue %Range %fields, 2
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %steps = trunc i64 %id to i32

  %steps.wide = sext i32 %steps to i128
  %step.wide = sext i64 %step to i128
  %start.wide = sext i64 %start to i128
  %stop.wide = sext i64 %stop to i128
  %distance = mul nsw i128 %steps.wide, %step.wide
  %value = add nsw i128 %distance, %start.wide

  %rising = icmp sgt i64 %step, 0
  %not.above = icmp sle i128 %value, %stop.wide
  %not.below = icmp sge i128 %value, %stop.wide
  %before.stop = select i1 %rising, i1 %not.above, i1 %not.below
  %after.start = icmp sge i32 %steps, 0
  %in.bounds = and i1 %after.start, %before.stop
  br i1 %in.bounds, label %store, label %fail

store:
  %element = trunc i128 %value to i64
  %slot = getelementptr inbounds i64, ptr addrspace(1) %out, i64 %id
  store i64 %element, ptr addrspace(1) %slot
  ret void

fail:
  call void @llvm.trap()
  unreachable
}
