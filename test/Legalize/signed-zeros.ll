; `minnum` and `maxnum` put -0 below +0, in either order of the operands, and so do their reductions and atomics.
; RUN: %opt -passes=spirv-legalize-float-intrinsics -S %s | FileCheck %s
; RUN: for zeros in 0,-0 -0,0; do for ext in -all +SPV_EXT_shader_atomic_float_min_max; do \
; RUN:   %if !pocl %{ [[ $ext == -all ]] || continue; %} \
; RUN:   spirv-legalize %s --spirv-ext=$ext --run --global 1 --arg "f64[]=$zeros" --arg 'u8[10]' --arg 'f32[1]' \
; RUN:   | grep '= 1, 0, 1, 0, 1, 0, 1, 0, 1, 0$' || exit; done; done

target triple = "spirv64-unknown-unknown"

declare float @llvm.minnum.f32(float, float)
declare float @llvm.maxnum.f32(float, float)
declare double @llvm.minnum.f64(double, double)
declare double @llvm.maxnum.f64(double, double)
declare half @llvm.minnum.f16(half, half)
declare half @llvm.maxnum.f16(half, half)
declare fp128 @llvm.minnum.f128(fp128, fp128)
declare fp128 @llvm.maxnum.f128(fp128, fp128)
declare double @llvm.vector.reduce.fmin.v2f64(<2 x double>)

; Neither a flag that waives the order nor an operand that is no zero costs anything.
; CHECK-LABEL: @cheap(
; CHECK-NEXT:    call nsz float @llvm.minnum
; CHECK-NEXT:    call float @llvm.maxnum
; CHECK-NEXT:    ret float
define float @cheap(float %x, float %y) {
  %least = call nsz float @llvm.minnum.f32(float %x, float %y)
  %bounded = call float @llvm.maxnum.f32(float %least, float 1.0)
  ret float %bounded
}

define internal void @put(ptr addrspace(1) %signs, i32 %index, i1 %sign) {
  %at = getelementptr i8, ptr addrspace(1) %signs, i32 %index
  %byte = zext i1 %sign to i8
  store i8 %byte, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @run(
; CHECK:         call nsz float @llvm.minnum
; CHECK:         or i32
; CHECK:         fcmp oeq float
define spir_kernel void @run(ptr addrspace(1) %zeros, ptr addrspace(1) %signs, ptr addrspace(1) %cell) {
  %both = load <2 x double>, ptr addrspace(1) %zeros
  %x = extractelement <2 x double> %both, i32 0
  %y = extractelement <2 x double> %both, i32 1
  %x0 = fptrunc double %x to float
  %y0 = fptrunc double %y to float
  %minnum0 = call float @llvm.minnum.f32(float %x0, float %y0)
  %minnum0.bits = bitcast float %minnum0 to i32
  %minnum0.sign = icmp slt i32 %minnum0.bits, 0
  call void @put(ptr addrspace(1) %signs, i32 0, i1 %minnum0.sign)
  %maxnum0 = call float @llvm.maxnum.f32(float %x0, float %y0)
  %maxnum0.bits = bitcast float %maxnum0 to i32
  %maxnum0.sign = icmp slt i32 %maxnum0.bits, 0
  call void @put(ptr addrspace(1) %signs, i32 1, i1 %maxnum0.sign)
  %x1 = bitcast double %x to double
  %y1 = bitcast double %y to double
  %minnum1 = call double @llvm.minnum.f64(double %x1, double %y1)
  %minnum1.bits = bitcast double %minnum1 to i64
  %minnum1.sign = icmp slt i64 %minnum1.bits, 0
  call void @put(ptr addrspace(1) %signs, i32 2, i1 %minnum1.sign)
  %maxnum1 = call double @llvm.maxnum.f64(double %x1, double %y1)
  %maxnum1.bits = bitcast double %maxnum1 to i64
  %maxnum1.sign = icmp slt i64 %maxnum1.bits, 0
  call void @put(ptr addrspace(1) %signs, i32 3, i1 %maxnum1.sign)
  %x2 = fptrunc double %x to half
  %y2 = fptrunc double %y to half
  %minnum2 = call half @llvm.minnum.f16(half %x2, half %y2)
  %minnum2.bits = bitcast half %minnum2 to i16
  %minnum2.sign = icmp slt i16 %minnum2.bits, 0
  call void @put(ptr addrspace(1) %signs, i32 4, i1 %minnum2.sign)
  %maxnum2 = call half @llvm.maxnum.f16(half %x2, half %y2)
  %maxnum2.bits = bitcast half %maxnum2 to i16
  %maxnum2.sign = icmp slt i16 %maxnum2.bits, 0
  call void @put(ptr addrspace(1) %signs, i32 5, i1 %maxnum2.sign)
  %x3 = fpext double %x to fp128
  %y3 = fpext double %y to fp128
  %minnum3 = call fp128 @llvm.minnum.f128(fp128 %x3, fp128 %y3)
  %minnum3.bits = bitcast fp128 %minnum3 to i128
  %minnum3.sign = icmp slt i128 %minnum3.bits, 0
  call void @put(ptr addrspace(1) %signs, i32 6, i1 %minnum3.sign)
  %maxnum3 = call fp128 @llvm.maxnum.f128(fp128 %x3, fp128 %y3)
  %maxnum3.bits = bitcast fp128 %maxnum3 to i128
  %maxnum3.sign = icmp slt i128 %maxnum3.bits, 0
  call void @put(ptr addrspace(1) %signs, i32 7, i1 %maxnum3.sign)
  %reduced = call double @llvm.vector.reduce.fmin.v2f64(<2 x double> %both)
  %reduced.bits = bitcast double %reduced to i64
  %reduced.sign = icmp slt i64 %reduced.bits, 0
  call void @put(ptr addrspace(1) %signs, i32 8, i1 %reduced.sign)
  store float %x0, ptr addrspace(1) %cell
  atomicrmw fmax ptr addrspace(1) %cell, float %y0 seq_cst
  %kept = load atomic i32, ptr addrspace(1) %cell seq_cst, align 4
  %kept.sign = icmp slt i32 %kept, 0
  call void @put(ptr addrspace(1) %signs, i32 9, i1 %kept.sign)
  ret void
}
