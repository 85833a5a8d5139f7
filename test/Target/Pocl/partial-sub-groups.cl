// pocl takes the last sub-group for a full one. Each item checks its results against sums of its own.
// REQUIRES: clang
// llvmpipe has one size of sub-group.
// UNSUPPORTED: mesa, zink
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s
// CHECK: call {{.*}}sub_group_reduce_add{{.*}} !legalize.guarded
// CHECK: call {{.*}}sub_group_shuffle
// RUN: for items in 3 16 21 40; do spirv-legalize %t.bc --run --global $items --local $items --arg 'u32[1]' | grep '= 0$' || exit; done
// Without the workaround, pocl gives wrong sums, or crashes where it writes to the missing lanes.
// RUN: %if pocl %{ (spirv-legalize %t.bc --no-workaround=partial-sub-groups --run --global 21 --local 21 --arg 'u32[1]' 2>&1 || true) | grep '= [1-9]\|run crashed' %}

#define EXPECT(bit, holds) wrong |= !(holds) << (bit)

__attribute__((intel_reqd_sub_group_size(16))) kernel void run(global uint *faults) {
  uint id = get_local_id(0), items = get_local_size(0), first = id & ~15u, end = min(first + 16, items), wrong = 0;
  uint before = (id - first) * (first + id + 1) / 2, all = (end - first) * (first + end + 1) / 2;
  EXPECT(0, get_sub_group_size() == end - first);
  EXPECT(1, get_num_sub_groups() == (items + 15) / 16);
  EXPECT(2, sub_group_reduce_add(id + 1) == all);
  EXPECT(3, sub_group_scan_exclusive_add(id + 1) == before);
  EXPECT(4, sub_group_scan_inclusive_max(-(int)id) == -(int)first);
  EXPECT(5, sub_group_reduce_min(id + 5.0f) == first + 5);
  EXPECT(6, sub_group_all(id + 2));
  EXPECT(7, !sub_group_any(id >= items));
  EXPECT(8, sub_group_ballot(1).x == (1u << (end - first)) - 1);
  EXPECT(9, sub_group_shuffle_down(id, 2) == (id + 2 < end ? id + 2 : id));
  atomic_or(faults, wrong);
}
