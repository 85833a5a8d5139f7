// On doubles, Mesa's ldexp loses a NaN, and its sign the sign of a zero.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s
// CHECK: call {{.*}}ldexp{{.*}} !legalize.guarded
// CHECK: fcmp uno
// DEFINE: %{run} = spirv-legalize %t.bc --run --global 1 --arg 'f64[]=nan,-0.0,3,-2'
// RUN: %{run} | grep '= nan, -0, 24, -1$'
// RUN: %if mesa %{ %{run} --no-workaround=special-doubles | grep '= inf, 0, 24, -1$' %}

kernel void run(global double *x) {
  x[0] = ldexp(x[0], 3);
  x[1] = sign(x[1]);
  x[2] = ldexp(x[2], 3);
  x[3] = sign(x[3]);
}
