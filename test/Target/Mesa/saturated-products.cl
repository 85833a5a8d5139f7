// Mesa's mad_sat of longs is wrong. Each item compares it with arithmetic on 128 bits.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --driver=mesa --emit=llvm | not grep 'call .*mad_sat'
// DEFINE: %{run} = spirv-legalize %t.bc --driver=mesa --run --global 256 --arg 'i64[768]=random' --arg 'u32[1]'
// RUN: %{run} | grep '= 0$'
// RUN: %if mesa %{ %{run} --no-workaround=saturated-products | grep '= 1$' %}

kernel void run(global long *in, global uint *faults) {
  in += 3 * get_global_id(0);
  long a = in[0] >> (in[2] & 63), b = in[1] >> (in[2] >> 6 & 63), c = in[2];
  _BitInt(128) sum = (_BitInt(128))a * b + c;
  atomic_or(faults, mad_sat(a, b, c) != (sum > LONG_MAX ? LONG_MAX : sum < LONG_MIN ? LONG_MIN : (long)sum));
}
