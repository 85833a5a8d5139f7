// The back end keeps only the lowest bit of a constant predicate.
// REQUIRES: clang
// RUN: clang --target=spirv64 -cl-std=CL3.0 -O2 -w -c -emit-llvm %s -o %t.bc
// DEFINE: %{run} = spirv-legalize %t.bc --kernel=run --run --global 1 --arg 'i32[6]'
// RUN: %{run} | grep '= 1, 1, 1, 1, 1, 0$'
// RUN: %if llvm-22 %{ %{run} --no-workaround=folds | grep '= 0, 0, 0, 0, 0, 0$' %}

// pocl has no builtins for the active items only, so their form is checked.
// RUN: clang --target=spirv64 -cl-std=CL3.0 -O2 -w -c -emit-llvm -DACTIVE %s -o - \
// RUN:   | %opt -passes='spirv-legalize-folds<emitter=backend>' -S | FileCheck %s
// CHECK: [[FIRST:%.*]] = or i32 %{{.*}}, 2
// CHECK: @_Z25sub_group_non_uniform_anyi(i32 {{.*}}[[FIRST]])
// CHECK: [[SECOND:%.*]] = or i32 %{{.*}}, 6
// CHECK: @_Z40sub_group_non_uniform_reduce_logical_andi(i32 {{.*}}[[SECOND]])

kernel void run(global int *out) {
#ifdef ACTIVE
  out[0] = sub_group_non_uniform_any(2);
  out[1] = sub_group_non_uniform_reduce_logical_and(6);
#else
  out[0] = !!sub_group_all(2);
  out[1] = !!sub_group_any(4);
  out[2] = !!work_group_all(-2);
  out[3] = !!work_group_any(256);
  out[4] = sub_group_ballot(2).x;
  out[5] = !!sub_group_any(0);
#endif
}
