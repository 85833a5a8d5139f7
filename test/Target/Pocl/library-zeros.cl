// OpenCL prescribes the signs of these zeros, and pocl has them wrong.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s
// CHECK: call {{.*}}sinpi{{.*}} !legalize.guarded
// CHECK: call {{.*}}copysign
// DEFINE: %{run} = spirv-legalize %t.bc --run --global 1 --arg 'f32[]=1,-1,0.5,1,2,-0.0,0.5,-inf'
// RUN: %{run} | grep '= 0, -0, 0, -0, 0, -0, 1, -0$'
// RUN: %if pocl %{ %{run} --no-workaround=library-zeros | grep '= -0, 0, ' %}

kernel void run(global float *x) {
  float whole;
  x[0] = sinpi(x[0]), x[1] = sinpi(x[1]), x[2] = cospi(x[2]), x[3] = tanpi(x[3]), x[4] = tanpi(x[4]);
  x[5] = fract(x[5], &whole), x[6] = sinpi(x[6]), x[7] = fract(x[7], &whole);
}
