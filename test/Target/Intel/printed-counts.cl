// Intel's CPU runtime returns the count of characters from printf.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s
// CHECK: [[RESULT:%[0-9]+]] = {{.*}}call {{.*}}printf
// CHECK: icmp slt i32 [[RESULT]], 0
// DEFINE: %{run} = spirv-legalize %t.bc --run --global 1 --arg 'i32[]=5'
// RUN: %{run} | grep '= 0$'
// RUN: %if intel-cpu %{ %{run} --no-workaround=printed-counts | grep '= 2$' %}

kernel void run(global int *x) { *x = printf("%d\n", *x); }
