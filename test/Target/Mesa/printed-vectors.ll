; Mesa prints each lane of an integer vector as an int.
; RUN: %opt -passes=spirv-legalize-printed-vectors -S %s | FileCheck %s
; RUN: run() { spirv-legalize %s --run --global 1 --arg 'i64[]=0x1000302ff,-5' "$@"; }
; RUN: run | grep -x -F '100%% 3,1 4295164671,-5  -1,  2 7'
; RUN: %if mesa %{ run --no-workaround=printed-vectors | grep -x -F '100%% 3,1 197375,-5 255,  2 7' %}

target datalayout = "e-i64:64-G1"
target triple = "spirv64-unknown-unknown"

; CHECK: c"100%% %v2hld %ld,%ld %3hhd,%3hhd %d\0A\00"
@format = private addrspace(2) constant [31 x i8] c"100%% %v2hld %v2ld %3v2hhd %d\0A\00"
declare spir_func i32 @printf(ptr addrspace(2), ...)

; CHECK: @printf(ptr addrspace(2) @{{.*}}, <2 x i32> {{.*}}, i64 %{{.*}}, i64 %{{.*}}, i32 %{{.*}}, i32 %{{.*}}, i32 7)
define spir_kernel void @run(ptr addrspace(1) %io) {
  %longs = load <2 x i64>, ptr addrspace(1) %io, align 8
  %bytes = load <2 x i8>, ptr addrspace(1) %io
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, <2 x i32> <i32 3, i32 1>, <2 x i64> %longs, <2 x i8> %bytes, i32 7)
  ret void
}
