// A trapped item copies nothing, and its share is not missed.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O1 -cl-std=CL3.0 -c -emit-llvm %s -o %t.bc
// RUN: %opt -passes=spirv-legalize-async-copies -S %t.bc | FileCheck %s --implicit-check-not=get_local_size
// RUN: %exits 4 spirv-legalize %t.bc --run --global 4 --local 2 --arg 'i32[]=0,1,1,1' --arg 'i32[8]' | grep '= 5, 6, 5, 6, 0, 0, 0, 0$'

// CHECK: phi

kernel void run(global const int *fails, global int *out) {
  local int tile[4];
  tile[get_local_id(0)] = tile[get_local_id(0) + 2] = 5 + get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (fails[get_global_id(0)])
    __builtin_trap();
  event_t event = async_work_group_copy(out + 4 * get_group_id(0), tile, 4, 0);
  wait_group_events(1, &event);
}
