// An item that has trapped adds nothing to a collective, wherever the check and the collective stand.
// REQUIRES: clang
// RUN: for level in 0 2; do clang --target=spirv64 -cl-std=CL3.0 -O$level -c -emit-llvm %s -o %t.bc || exit; \
// RUN:   for kernel in neutral loaded_lane nested check_decides every_path_fails; do \
// RUN:     %exits 4 spirv-legalize %t.bc --kernel=$kernel --check %launch 2>&1 \
// RUN:       | FileCheck %s --implicit-check-not=': warning:' || exit; done; done
// CHECK: error: work-item {{.*}} failed: abort
// CHECK: match:

// Here the first 32 items wait in a loop that the others never enter.
// RUN: %exits 4 spirv-legalize %t.bc --kernel=sub_groups_differ --check --global 64 --local 64 --arg 'u64[4096]=random'

__attribute__((noreturn)) void abort(void);
#define START global ulong *own = all + 64 * get_global_id(0)
#define CHECK(holds) if (!(holds)) abort()

kernel void neutral(global ulong *all) {
  START;
  uint x = own[0];
  CHECK(x % 3);
  own[1] = work_group_reduce_min(x | 1);
  own[2] = work_group_scan_inclusive_add(x);
  own[3] = sub_group_reduce_max((int)(x | 1u << 31));
  own[4] = !!work_group_all(x % 3) + 2 * !!sub_group_any(x % 3 == 0);
  own[5] = sub_group_ballot(x % 3 != 1).x;
  own[6] = as_uint(sub_group_reduce_min(1.0f + (x & 7)));
}

// The lanes come from loads that the check guards.
kernel void loaded_lane(global ulong *all) {
  START;
  ulong far = get_local_id(0) % 4 == 1 ? 1ul << 40 : 0;
  CHECK(!far);
  own[1] = sub_group_shuffle((uint)get_global_id(0), own[far] & 2);
  own[2] = work_group_broadcast((uint)get_global_id(0), all[far + 63] & 14);
  own[3] = sub_group_broadcast((uint)get_global_id(0), all[far + 62] & 2);
}

kernel void nested(global ulong *all) {
  START;
  CHECK(own[0] % 3);
  global ulong *shared = all + 1024 * get_group_id(0);
  if (shared[63] % 4) {
    CHECK(own[1] % 5);
    for (uint round = shared[62] % 4; round; --round)
      if (shared[61] >> round & 1)
        own[2] += sub_group_scan_exclusive_add(round);
  }
  own[3] = work_group_reduce_add(1);
}

// Each item that would go on for longer than the others fails first.
kernel void check_decides(global ulong *all) {
  START;
  ulong count = own[0] % 3 ? 3 : own[1] | 4;
  for (ulong round = 0; round < count; ++round) {
    CHECK(round < 3);
    own[2] += work_group_reduce_add((uint)round);
  }
}

kernel void every_path_fails(global ulong *all) {
  START;
  CHECK(own[0] % 3);
  own[1] = work_group_reduce_add(1);
  abort();
}

kernel void sub_groups_differ(global ulong *all) {
  START;
  CHECK(own[0] % 3);
  for (uint round = 0; round < 2 * (get_sub_group_id() * get_max_sub_group_size() < 32); ++round)
    own[1] += sub_group_reduce_add(round + 1);
  own[2] = work_group_reduce_add(1);
}
