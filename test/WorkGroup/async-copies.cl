// The items copy together, and the wait is a barrier.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -cl-std=CL3.0 -c -emit-llvm %s -o %t.bc
// RUN: %opt -passes=spirv-legalize-async-copies -S %t.bc | FileCheck %s --implicit-check-not='call {{.*}}async_work' \
// RUN:   --implicit-check-not='store target'
// RUN: spirv-legalize %t.bc --run --global 2 --local 2 --arg 'i32[]=1,2,3,4,5,6,7,8,9' --arg 'i32[2]' | grep '= 9, 7$'

// CHECK: phi
// CHECK: call {{.*}}{{[bB]}}arrier

kernel void run(global const int *in, global int *out) {
  local int tile[5];
  event_t event = async_work_group_strided_copy(tile, in, 5, 2, 0);
  wait_group_events(1, &event);
  out[get_local_id(0)] = tile[4 - get_local_id(0)];
}
