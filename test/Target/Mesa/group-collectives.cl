// Mesa computes a work-group's operation for each sub-group.
// REQUIRES: clang
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --driver=mesa --emit=llvm | FileCheck %s --check-prefix=MESA --implicit-check-not='call {{.*}}work_group_'
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s --check-prefix=ANY
// MESA: call {{.*}}sub_group_reduce_add
// MESA: call {{.*}}barrier
// ANY:  call {{.*}}work_group_reduce_add{{.*}} !legalize.guarded
// ANY:  call {{.*}}sub_group_reduce_add

// The second module runs the exchange on any driver. The last launch has more sub-groups than there are slots.
// RUN: spirv-legalize %t.bc -o %t.any.spv && spirv-legalize %t.bc --driver=mesa --emit=bitcode -o - | spirv-legalize - -o %t.mesa.spv
// RUN: for group in 1,1 7,1 5,3 2,300; do for module in %t.any.spv %t.mesa.spv; do \
// RUN:   spirv-legalize %t.bc --check --against $module --exact --global $group --local $group --arg 'u64[9600]=random' || exit; done; done
// RUN: %if mesa %{ %exits 1 spirv-legalize %t.bc --no-workaround=group-collectives --check --global 24 --local 24 --arg 'u64[384]=random' %}

kernel void run(global ulong *io) {
  global ulong *own = io + 16 * get_local_linear_id();
  ulong x = own[0];
  own[1] = work_group_reduce_add(x);
  own[2] = work_group_reduce_min((int)x);
  own[3] = work_group_reduce_max((uint)x);
  own[4] = work_group_scan_inclusive_add((uint)x);
  own[5] = work_group_scan_exclusive_add(x);
  own[6] = work_group_scan_inclusive_max((long)x);
  own[7] = work_group_scan_exclusive_min((int)x);
  own[8] = as_uint(work_group_scan_exclusive_add((float)(x & 255)));
  own[9] = as_uint(work_group_scan_exclusive_max((float)(x & 255)));
  own[10] = !!work_group_any((x & 31) == 0 ? -4 : 0);
  own[11] = !!work_group_all(x & 62);
  own[12] = work_group_broadcast(x, get_local_size(0) - 1, get_local_size(1) / 2);
  if (get_local_size(1) == 1)
    own[13] = work_group_broadcast((int)x, get_local_size(0) / 2);
}
