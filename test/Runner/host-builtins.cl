// The host's builtins agree with the device's own.
// REQUIRES: backend, clang
// RUN: clang --target=spirv64 -cl-std=CL3.0 -O1 -emit-llvm -c %s -o %t.bc
// RUN: llc -O0 -filetype=obj %t.bc -o %t.spv
// RUN: spirv-run %t.spv --reference %t.bc --global 256 --local 16 \
// RUN:   --arg 'i32[1024]=random' --arg 'f32[256]=random' \
// RUN:   --arg 'i32[16384]' --arg 'i32[4]'

#define PUT(value) *out++ = (value)
#define PUT_FLOAT(value) PUT(as_int(value))
#define PUT_BOTH(function) PUT(function(a, b)), PUT(function((uint)a, (uint)b))

kernel void builtins(global int *ints, global float *floats, global int *out,
                     global int *counters) {
  size_t id = get_global_id(0);
  int4 v = vload4(id, ints);
  int a = v.x, b = v.y, c = v.z;
  float x = floats[id];
  out += 64 * id;

  PUT_BOTH(mul_hi), PUT_BOTH(min), PUT_BOTH(max), PUT_BOTH(rotate);
  PUT_BOTH(add_sat), PUT_BOTH(sub_sat), PUT_BOTH(hadd), PUT_BOTH(rhadd);
  PUT(clz(a)), PUT(ctz(a)), PUT(popcount(a)), PUT(abs(a / 2));
  PUT(mad_hi(a, b, c)), PUT(mad_sat(a, b, c)), PUT(clamp(a, -5, 9));
  PUT(bitselect(a, b, c)), PUT(upsample((short)a, (ushort)b));
  PUT(select(a, b, c)), PUT(select(v, v.wzyx, v.yxwz).y);

  PUT_FLOAT(sqrt(fabs(x))), PUT_FLOAT(ldexp(x, a & 7)), PUT_FLOAT(floor(x));
  PUT_FLOAT(fma(x, x, 1.0f)), PUT_FLOAT(fmin(x, 3.0f)), PUT_FLOAT(rint(x));
  PUT(convert_int_rtp(x)), PUT(signbit(x));

  PUT(sub_group_reduce_add(a)), PUT(sub_group_broadcast(a, 3));
  PUT(sub_group_scan_inclusive_max(a)), PUT(sub_group_scan_exclusive_add(a));

  atomic_add(counters, a);
  atomic_min(counters + 1, a);
  atomic_max((global uint *)counters + 2, (uint)a >> 1);
  atomic_xor(counters + 3, a);
}
