; A module with nothing to fix comes out as it went in, with its flags, names, dead values and unused declarations.
; RUN: opt -S %s -o %t.before.ll
; RUN: %opt -passes='spirv-legalize<driver=none>' -S %s -o %t.after.ll
; RUN: diff %t.before.ll %t.after.ll
; With every driver's faults, the same holds without the barrier, the shuffle and the call that returns a struct.
; RUN: sed -e '/call.*barrier/d' -e 's/call.*shuffle.*/add i32 %%least, 0/' -e '/^define.*@halve/,/^}/d' \
; RUN:   -e 's/call.*@halve.*/insertvalue { i32, i1 } zeroinitializer, i32 %%seen, 0/' %s | opt -S -o %t.plain.ll
; RUN: %opt -passes=spirv-legalize -S < %t.plain.ll | diff %t.plain.ll -

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

%Particle = type { <4 x float>, i16, [3 x i8] }

@weights = internal addrspace(2) constant [3 x i32] [i32 1, i32 2, i32 3]
@run.tile = internal addrspace(3) global [16 x %Particle] undef

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
declare spir_func i32 @_Z17sub_group_shufflejj(i32, i32) convergent
declare i32 @llvm.ctpop.i32(i32)

define internal { i32, i1 } @halve(i32 noundef %x, ptr byval(%Particle) %unused) {
  %half = lshr exact i32 %x, 1
  %pair = insertvalue { i32, i1 } { i32 0, i1 true }, i32 %half, 0
  ret { i32, i1 } %pair
}

define spir_kernel void @run(ptr addrspace(1) noalias %io, i64 %count, <2 x i64> %lanes) {
entry:
  %particle = alloca %Particle, align 16
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %dead = add i64 %id, 0
  %own = getelementptr inbounds %Particle, ptr addrspace(3) @run.tile, i64 %id
  call void @llvm.memcpy.p0.p3.i64(ptr align 16 %particle, ptr addrspace(3) align 16 %own, i64 32, i1 false)
  call spir_func void @_Z7barrierj(i32 1)
  %frozen = freeze i64 %count
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %weight = load i32, ptr addrspace(2) getelementptr inbounds ([3 x i32], ptr addrspace(2) @weights, i64 0, i64 1)
  %least = call i32 @llvm.umin.i32(i32 %weight, i32 2)
  %seen = call spir_func i32 @_Z17sub_group_shufflejj(i32 %least, i32 0)
  %pair = call { i32, i1 } @halve(i32 %seen, ptr byval(%Particle) %particle)
  %half = extractvalue { i32, i1 } %pair, 0
  store i32 %half, ptr addrspace(1) %io
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %frozen
  br i1 %more, label %loop, label %done
done:
  %quotients = udiv <2 x i64> %lanes, <i64 3, i64 5>
  store <2 x i64> %quotients, ptr addrspace(1) %io, align 16
  ret void
}

!opencl.ocl.version = !{!0}
!0 = !{i32 3, i32 0}
