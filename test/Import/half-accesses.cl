// Halves are loaded and stored at the right place in each address space. The reference is arithmetic on small integers.
// REQUIRES: clang
// RUN: for level in 0 2; do clang --target=spirv64 -cl-std=CL1.2 -O$level -c -emit-llvm %s -o %t.bc && \
// RUN:   spirv-legalize %t.bc --run --global 1 --arg 'u16[16]' --arg 'f32[]=1' --arg 'u32[1]' | grep 'u32.1. = 0$' || exit; done

// `vload4` needs only the alignment of a lane, with which OpenCL leaves the load of a vector undefined.
// RUN: spirv-legalize %t.bc --emit=llvm | not grep -E '(load|store) <4 x float>.*align 4'

#define EXPECT(bit, holds) wrong |= !(holds) << (bit)
#define ROUND_TRIP(space, memory, first)                                                                                    \
  {                                                                                                                         \
    space half *p = (space half *)memory;                                                                                   \
    for (int at = 0; at < 16; ++at)                                                                                         \
      vstore_half(at * one, at, p);                                                                                         \
    EXPECT(first, vload_half(0, p) == 0 && all(vloada_half3(2, p) == (float3)(8, 9, 10)));                                  \
    EXPECT(first + 1, all(vload_half3(2, p) == (float3)(6, 7, 8)));                                                         \
    vstorea_half3_rtz((float3)(20, 21, 2049) * one, 1, p);                                                                  \
    EXPECT(first + 2, all(vloada_half8(0, p).s3456 == (float4)(3, 20, 21, 2048)) && vload_half(8, p) == 8);                 \
  }

constant ushort table[8] __attribute__((aligned(16))) = {0, 0, 0, 0, 0x3c00, 0x4000, 0x4200, 0};

kernel void run(global ushort *buffer, global float *in, global uint *faults) {
  local ushort shared[16] __attribute__((aligned(32)));
  ushort own[16] __attribute__((aligned(32)));
  float one = *in;
  uint wrong = 0;
  ROUND_TRIP(global, buffer, 0)
  ROUND_TRIP(local, shared, 3)
  ROUND_TRIP(private, own, 6)
  EXPECT(9, all(vloada_half3((size_t)one, (constant half *)table) == (float3)(1, 2, 3)));
  vstore4((float4)(1, 2, 3, 4) * one, 0, (global float *)buffer + 1);
  EXPECT(10, all(vload4(0, (global float *)buffer + (int)one) == (float4)(1, 2, 3, 4)));
  *faults = wrong;
}
