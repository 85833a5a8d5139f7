; A float becomes an illegal integer by a shift of its mantissa. The saturating forms select around that.
; RUN: %at-width 24 | %opt -passes=spirv-legalize-conversions -S | FileCheck %s --check-prefix=SHORT
; RUN: %at-width 128 | %opt -passes=spirv-legalize-conversions -S \
; RUN:   | FileCheck %s --implicit-check-not='= fpto{{.}}i' --implicit-check-not='br '
; RUN: %at-width 24 | %opt -passes=spirv-legalize-float-intrinsics -S \
; RUN:   | FileCheck %s --check-prefix=SATURATE --implicit-check-not='call {{.*}}.sat'
; RUN: %check-widths 1,2,24,32,65,128,200
; RUN: %check-widths 64,128 --limb-bits=32
; It names no driver, and so meets the fault `double-zeros`.
; UNSUPPORTED: zink, nvidia

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; Only a value in range has a result. Whatever may have saturated is replaced.
; SHORT-LABEL: define internal i24 @plain(
; SHORT:         [[LIMB:%.*]] = fptosi double %safe to i32
; SHORT-NEXT:    trunc i32 [[LIMB]] to i24
; CHECK-LABEL: define internal i128 @plain(
; CHECK:         bitcast double %safe to i64
; CHECK:         lshr i128
define internal iN @plain(double %x, iN %saturated) {
  %not.max = xor iN %saturated, -1
  %doubled = shl iN %saturated, 1
  %inverse.doubled = shl iN %not.max, 1
  %maybe.least = icmp eq iN %doubled, 0
  %maybe.most = icmp eq iN %inverse.doubled, 0
  %outside = or i1 %maybe.least, %maybe.most
  %safe = select i1 %outside, double -0.75, double %x
  %result = fptosi double %safe to iN
  ret iN %result
}

define void @test.iN(ptr addrspace(1) %io) {
  ; Magnitudes from 1/8 to 2^252, and now and then any bits at all, for NaN and the infinities.
  %bits = call i64 @get.word(ptr addrspace(1) %io, i32 0)
  %choice = call i64 @get.word(ptr addrspace(1) %io, i32 1)
  %span = and i64 %choice, 255
  %shift = lshr i64 %choice, 62
  %reach = lshr i64 %span, %shift
  %exponent = add i64 %reach, 1020
  %field = shl i64 %exponent, 52
  %rest = and i64 %bits, u0x800fffffffffffff
  %scaled = or i64 %field, %rest
  %raw = icmp eq i64 %span, 0
  %chosen = select i1 %raw, i64 %bits, i64 %scaled
  %double = bitcast i64 %chosen to double
  %float = fptrunc double %double to float
  %half.bits = trunc i64 %bits to i16
  %half = bitcast i16 %half.bits to half

  ; SATURATE:      fcmp ogt double %double, {{f?}}0xC160000000000000
  ; SATURATE-NEXT: fcmp olt double %double, {{f?}}0x4160000000000000
  ; SATURATE:      fptosi double %{{.*}} to i24
  ; SATURATE:      select i1 %{{.*}}, i24 8388607,
  ; SATURATE:      select i1 %{{.*}}, i24 -8388608,
  %double.signed = call iN @llvm.fptosi.sat.iN.f64(double %double)
  call void @put(ptr addrspace(1) %io, i32 8, iN %double.signed)
  %double.unsigned = call iN @llvm.fptoui.sat.iN.f64(double %double)
  call void @put(ptr addrspace(1) %io, i32 9, iN %double.unsigned)
  %float.signed = call iN @llvm.fptosi.sat.iN.f32(float %float)
  call void @put(ptr addrspace(1) %io, i32 10, iN %float.signed)
  %float.unsigned = call iN @llvm.fptoui.sat.iN.f32(float %float)
  call void @put(ptr addrspace(1) %io, i32 11, iN %float.unsigned)
  %half.signed = call iN @llvm.fptosi.sat.iN.f16(half %half)
  call void @put(ptr addrspace(1) %io, i32 12, iN %half.signed)
  %half.unsigned = call iN @llvm.fptoui.sat.iN.f16(half %half)
  call void @put(ptr addrspace(1) %io, i32 13, iN %half.unsigned)
  %plain = call iN @plain(double %double, iN %double.signed)
  call void @put(ptr addrspace(1) %io, i32 14, iN %plain)
  ret void
}
