// Mesa ignores the rounding mode of these conversions of a double, or rounds twice.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s --implicit-check-not='call {{.*}}convert_{{int_rte|float_rtz}}'
// CHECK: call {{.*}}vstore_half_rtzf
// The second number lies just below 1, and the third just above a tie between two halves.
// DEFINE: %{run} = spirv-legalize %t.bc --run --global 1 --arg 'f64[]=75.75,0.99999999999,1.00048828125001,1e300,1e-300' --arg 'u32[2]' --arg 'u16[4]'
// RUN: %{run} | FileCheck %s --check-prefix=VALUES
// VALUES: = 76, 1065353215{{$}}
// VALUES: = 15359, 15361, 31743, 1{{$}}
// RUN: %if mesa %{ %{run} --no-workaround=directed-rounding | grep '1065353216$' %}

kernel void run(global double *x, global uint *words, global half *halves) {
  words[0] = convert_int_rte(x[0]);
  words[1] = as_uint(convert_float_rtz(x[1]));
  vstore_half_rtz(x[1], 0, halves);
  vstore_half(x[2], 1, halves);
  vstore_half_rtz(x[3], 2, halves);
  vstore_half_rtp(x[4], 3, halves);
}
