// Some vector builtins of Intel's CPU runtime disagree with their definitions. Each sets a bit if it does.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s --implicit-check-not='call {{.*}}{{mad_sat|step}}'
// CHECK: call {{.*}}convert_uint2_sat{{.*}} !legalize.guarded
// DEFINE: %{run} = spirv-legalize %t.bc --run --global 1 --arg 'i32[]=65536,-65536,65535,32769,-7,5' --arg 'f32[]=nan,3' --arg 'u32[1]'
// RUN: %{run} | grep 'u32.* = 0$'
// RUN: %if intel-cpu %{ %{run} --no-workaround=vector-library | grep 'u32.* = 7$' %}

kernel void run(global int2 *n, global float2 *x, global uint *faults) {
  int2 products = mad_sat(n[0], n[1], n[2]), small = mad_sat(n[2], n[2].yx, n[1]);
  uint2 large = mad_sat(as_uint2(n[2]), as_uint2(n[2]), 1u), whole = convert_uint2_sat(*x);
  float2 steps = step((float2)(1, 4), *x);
  *faults = (products.x != INT_MAX || products.y != INT_MIN || small.x != 65500 || large.x != UINT_MAX || large.y != 26) |
            (steps.x != 1 || steps.y != 0) << 1 | (whole.x != 0 || whole.y != 3) << 2;
}
