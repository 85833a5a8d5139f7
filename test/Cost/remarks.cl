// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -gline-tables-only -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --remarks -o %t.spv 2>&1 | FileCheck %s
// RUN: %opt -passes=spirv-legalize -pass-remarks=spirv-legalize -disable-output %t.bc 2>&1 | FileCheck %s
// RUN: %clang --target=spirv64 -O1 -Rpass=spirv-legalize -c -emit-llvm %s -o %t.clang.bc 2>&1 | FileCheck %s

// Unasked, there are none.
// RUN: spirv-legalize %t.bc -o %t.spv 2>&1 | count 0
// RUN: %opt -passes=spirv-legalize -disable-output %t.bc 2>&1 | not grep division

typedef unsigned _BitInt(128) number;

kernel void divide(global number *values, number by, int count) {
  for (int at = 0; at < count; ++at) {
    // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{.*}} i128 division in a loop multiplies by a reciprocal that is made before the loop
    values[2 * at] /= by;
    // CHECK-DAG: remarks.cl:[[@LINE+1]]:{{.*}} i128 division in a loop calls a helper, because the divisor varies
    values[2 * at] %= values[2 * at + 1];
  }
}
