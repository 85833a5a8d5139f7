// Bit fields and integer dot products need no extension of SPIR-V.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -cl-std=CL3.0 -cl-no-stdinc -include opencl-c.h -c -emit-llvm %s -o %t.bc
// RUN: %opt -passes=spirv-legalize-integer-builtins -S %t.bc | FileCheck %s --implicit-check-not='call {{.*}}@_Z'
// RUN: spirv-legalize %t.bc --run --global 1 --arg 'u32[]=0xff02fe81,4,0,32' --arg 'i64[12]' \
// RUN:   | FileCheck %s --check-prefix=RESULT

// CHECK: ashr i32
// CHECK: call i32 @llvm.bitreverse.i32(
// CHECK: call i32 @llvm.vector.reduce.add.v4i32(

// RESULT: arg 1: i64[12] = 8, -8, 0, 4278386305, 4278386241, 4278386305, 2172600575, 146186, 16138, -17142, -17142,
// RESULT-SAME: 4294967295{{$}}

kernel void run(global uint *in, global long *out) {
  uint x = in[0], four = in[1], zero = in[2], all = in[3];
  out[0] = bitfield_extract_unsigned(x, four, four);
  out[1] = bitfield_extract_signed((uint2)(x), four, four).y;
  out[2] = bitfield_extract_signed(x, all, zero);
  out[3] = bitfield_extract_unsigned(x, zero, all);
  out[4] = bitfield_insert(x, four, four, four);
  out[5] = bitfield_insert(x, four, all, zero);
  out[6] = bit_reverse(x);
  out[7] = dot(as_uchar4(x), as_uchar4(x));
  out[8] = dot_4x8packed_ss_int(x, x);
  out[9] = dot(as_char4(x), as_uchar4(x));
  out[10] = dot_4x8packed_us_int(x, x);
  out[11] = dot_acc_sat(as_uchar4(x), as_uchar4(x), 0xfffffff0u);
}
