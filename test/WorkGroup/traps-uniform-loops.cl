// A loop whose bound a trapped item can compute keeps its shape and its barriers. It also ends when all items have trapped.
// REQUIRES: clang
// RUN: clang --target=spirv64 -cl-std=CL3.0 -O2 -S -emit-llvm %s -o %t.ll
// RUN: %opt -passes=spirv-legalize-traps -S %t.ll | FileCheck %s
// RUN: spirv-legalize %t.ll --entry=tiles --remarks -o %t.spv 2>&1 | not grep 'decoy'
// DEFINE: %{check} = spirv-legalize %t.ll --check --timeout 30 --global 32 --local 8 --arg 'u32[96]=random'
// RUN: %{check} --kernel=tiles --arg u64=3 --arg u32=96
// RUN: %exits 4 %{check} --kernel=tiles --arg u64=3 --arg u32=77
// RUN: %exits 4 %{check} --kernel=tiles --arg u64=0x7000000000000000 --arg u32=96
// RUN: for step in 0 3; do %exits 4 %{check} --kernel=divided --arg u32=$step || exit; done
// RUN: %exits 4 %{check} --kernel=endless

// CHECK-LABEL:   define {{.*}} @tiles(
// CHECK:         @_Z7barrierj
// CHECK-NEXT:    load i32, ptr addrspace(3)
// CHECK:         @_Z7barrierj
// CHECK-NOT:     @_Z7barrierj
// CHECK:         {{^}}}
kernel void tiles(global uint *all, ulong count, uint length) {
  local uint tile[8];
  uint own = get_local_id(0), size = get_local_size(0), sum = 0;
  tile[own] = 0;
  for (ulong round = 0; round < count; ++round) {
    ulong at = round * 32 + get_global_id(0);
    if (at >= length)
      __builtin_trap();
    tile[own] = all[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint other = 0; other < size; ++other)
      sum = sum * 3 + tile[other];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  all[get_global_id(0)] = sum;
}

// The trapped items divide too, but not by zero. A loop this short needs no vote.
// CHECK-LABEL: define {{.*}} @divided(
// CHECK-NOT:     addrspace(3)
// CHECK:         [[SAFE:%.*]] = select i1 {{.*}}, i{{16|32}} 1, i{{16|32}} %
// CHECK-NEXT:    udiv {{.*}}, [[SAFE]]
// CHECK-NOT:     addrspace(3)
// CHECK:         {{^}}}
kernel void divided(global uint *all, uint step) {
  if (!step | (get_local_id(0) == 2))
    __builtin_trap();
  for (uint left = 1000 / step; left; left >>= 1) {
    all[get_global_id(0)] += left;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}

kernel void endless(global uint *all) {
  for (uint round = 0;; ++round) {
    uint sum = work_group_reduce_add(round);
    all[get_global_id(0)] += sum;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (round > get_local_id(0))
      __builtin_trap();
  }
}
