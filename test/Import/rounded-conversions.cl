// Conversions round as their names say, also to half and double, which the back end lacks.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -cl-std=CL3.0 -c -emit-llvm %s -o %t.bc
// RUN: %opt -passes=spirv-legalize-conversion-builtins -S %t.bc | FileCheck %s --implicit-check-not='call {{.*}}convert_'
// RUN: spirv-legalize %t.bc --run --global 1 --arg 'i64[]=9007199254740993,-9007199254740993,70000,2049,-1' \
// RUN:   --arg 'i64[15]' | FileCheck %s --check-prefix=RESULT

// CHECK: sitofp i64 {{.*}} to double
// CHECK: call i64 @llvm.ctlz.i64(
// CHECK: call half @llvm.fptrunc.round.f16.f32({{.*}}"round.upward")

// RESULT:      arg 1: i64[15] = 9007199254740992, 9007199254740992, 9007199254740994, -9007199254740992,
// RESULT-SAME: -9007199254740994, 65504, 31744, 2048, 2050, 2050, 2048, -1, 255, 0, 6144{{$}}

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void run(global long *in, global long *out) {
  out[0] = convert_double(in[0]);
  out[1] = convert_double_rtz(in[0]);
  out[2] = convert_double_rtp(in[0]);
  out[3] = convert_double_rtp(in[1]);
  out[4] = convert_double2_rtn((long2)(in[1])).y;
  out[5] = convert_half_rtz(in[2]);
  out[6] = as_ushort(convert_half_rtp(in[2]));
  out[7] = convert_half_rtn((ushort)in[3]);
  out[8] = convert_half_rtp((ushort)in[3]);
  out[9] = convert_half_rtp((float)in[3]);
  out[10] = convert_half_rtz((double)in[3]);
  out[11] = convert_long((int)in[4]);
  out[12] = convert_uchar_sat(in[2]);
  out[13] = convert_ulong_sat((int)in[4]);
  out[14] = ldexp((float2)(3), (int)in[4] + 12).y;
}
