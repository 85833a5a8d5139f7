; No device can link abort or Rust's panics. They become traps, and their messages go.
; RUN: %opt -passes=spirv-legalize-panic-calls,spirv-legalize-dead-code -S %s | FileCheck %s --implicit-check-not=@location --implicit-check-not=@file
; RUN: %opt -passes='spirv-legalize-panic-calls<keep-traps>,spirv-legalize-dead-code<keep-traps>' -S %s | FileCheck %s --check-prefix=KEPT
; RUN: %exits 4 spirv-legalize %s --run --global 4 --arg 'u64[]=1,7,3,2' | FileCheck %s --check-prefix=RESULT

; KEPT: call void @abort()

; The second item is out of bounds, and the third aborts.
; RESULT: 10, 7, 3, 20{{$}}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

@file = private constant [7 x i8] c"main.rs"
@location = private constant <{ ptr, [16 x i8] }> <{ ptr @file, [16 x i8] zeroinitializer }>, align 8

declare spir_func i64 @_Z13get_global_idj(i32)
declare void @_ZN4core9panicking18panic_bounds_check17h0123456789abcdefE(i64, i64, ptr) cold noreturn
declare void @abort() noreturn

; CHECK-LABEL: @run(
; CHECK:       outside:
; CHECK-NEXT:    call void @llvm.trap()
; CHECK:       refused:
; CHECK-NEXT:    call void @llvm.trap()
define spir_kernel void @run(ptr addrspace(1) %io) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %own = getelementptr i64, ptr addrspace(1) %io, i64 %id
  %index = load i64, ptr addrspace(1) %own
  %fits = icmp ult i64 %index, 4
  br i1 %fits, label %inside, label %outside
outside:
  call void @_ZN4core9panicking18panic_bounds_check17h0123456789abcdefE(i64 %index, i64 4, ptr @location)
  unreachable
inside:
  %three = icmp eq i64 %index, 3
  br i1 %three, label %refused, label %done
refused:
  call void @abort()
  unreachable
done:
  %result = mul i64 %index, 10
  store i64 %result, ptr addrspace(1) %own
  ret void
}
