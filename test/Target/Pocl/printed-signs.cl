// pocl prints a sign before an unsigned number.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -w -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s
// CHECK: c"%u|%x|%+d|%%+u|%-3o|\0A\00"
// DEFINE: %{run} = spirv-legalize %t.bc --run --global 1 --arg i32=5
// RUN: %{run} | grep -xF '5|5|+5|%%+u|5  |'
// RUN: %if pocl %{ %{run} --no-workaround=printed-signs | grep -F '+5| 5|+5' %}
// RUN: echo 'int printf(const char *, ...); void run(int x) { printf("%+u|\n", x); }' | clang -x c -w -c -emit-llvm - -o %t.host.bc
// RUN: spirv-legalize %t.host.bc --entry=run --run --global 1 --arg i32=5 | grep -xF '5|'

kernel void run(int x) { printf("%+u|% x|%+d|%%+u|%-+3o|\n", x, x, x, x); }
