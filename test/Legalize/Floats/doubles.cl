// Without doubles on the device, OpenCL's exact builtins work on them, and the others are refused with their line.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -cl-std=CL3.0 -gline-tables-only -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --float-bits=32 --check --exact --global 16 --arg 'f64[128]=random' --arg f64=0.3
// RUN: spirv-legalize %t.bc --float-bits=32 --emit=llvm | FileCheck %s
// RUN: clang --target=spirv64 -O1 -cl-std=CL3.0 -gline-tables-only -c -emit-llvm %s -o %t.bc -DSINE
// RUN: %exits 1 spirv-legalize %t.bc --float-bits=32 -o %t.spv 2>&1 | FileCheck %s --check-prefix=SINE

// CHECK: define {{.*}}spir_kernel void @run(ptr addrspace(1) {{[^,]*}}, i64

kernel void run(global double *all, double step) {
  global double *own = all + 8 * get_global_id(0);
  double2 pair = vload2(0, own);
  vstore2(fmin(fabs(pair), 500.0), 1, own);
  own[4] = sqrt(fabs(own[0])) + fmod(own[1], step);
  own[5] = convert_int_rtn(own[5]) + convert_char_sat(own[0]) + isnan(own[1]);
  own[6] = convert_float_rtz(own[6] / step);
#ifdef SINE
  // SINE: doubles.cl:[[@LINE+1]]:{{.*}}'sin' has no form for the emulated type double
  own[7] = sin(own[7]);
#endif
}
