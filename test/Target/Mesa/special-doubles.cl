// On doubles, Mesa's ldexp loses a NaN and wraps a huge exponent. Its sign and its fract lose the sign of a zero.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s
// CHECK: call {{.*}}ldexp{{.*}} !legalize.guarded
// CHECK: fcmp uno
// DEFINE: %{run} = spirv-legalize %t.bc --run --global 1 --arg 'f64[]=nan,-0.0,3,-2,8e-320,-inf' --arg i32=-2147483648
// RUN: %{run} | grep '= nan, -0, 24, -1, 0, -0$'
// RUN: %if mesa %{ %{run} --driver=mesa | grep '= nan, -0, 24, -1, 0, -0$' %}
// RUN: %if mesa %{ %{run} --driver=mesa --no-workaround=special-doubles | grep '= inf, 0, 24, -1, inf, 0$' %}
// Zink dies of any `ldexp` of a double.
// UNSUPPORTED: zink, nvidia

kernel void run(global double *x, int lowest) {
  x[0] = ldexp(x[0], 3);
  x[1] = sign(x[1]);
  x[2] = ldexp(x[2], 3);
  x[3] = sign(x[3]);
  x[4] = ldexp(x[4], lowest);
  double whole;
  x[5] = fract(x[5], &whole);
}
