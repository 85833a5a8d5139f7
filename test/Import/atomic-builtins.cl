// OpenCL's atomic functions become LLVM's instructions, with their signs, orders and scopes.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -cl-std=CL3.0 -c -emit-llvm %s -o %t.bc
// RUN: %opt -passes=spirv-legalize-atomic-builtins -S %t.bc | FileCheck %s
// RUN: spirv-legalize %t.bc --run --global 64 --arg 'i32[1]' --arg 'u32[1]' --arg 'i32[1]' \
// RUN:   | FileCheck %s --check-prefix=RESULT

// CHECK: atomicrmw min {{.*}} syncscope("device") release
// CHECK: atomicrmw umax {{.*}} monotonic
// CHECK: atomicrmw add {{.*}}, i32 1

// RESULT:      = -32{{$}}
// RESULT-NEXT: = 4294967295{{$}}
// RESULT-NEXT: = 64{{$}}

kernel void run(global atomic_int *least, global uint *greatest, global int *count) {
  int x = get_global_id(0) - 32;
  atomic_fetch_min_explicit(least, x, memory_order_release, memory_scope_device);
  atomic_max(greatest, (uint)x);
  atomic_inc(count);
}
