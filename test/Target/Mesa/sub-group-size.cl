// Mesa reports the full size for a partial sub-group. Each item compares the size with a count of its sub-group.
// REQUIRES: clang
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s
// CHECK: {{call|load}} {{.*}}{{get_sub_group_size|SubgroupSize}}{{.*}} !legalize.guarded
// RUN: for items in 3 16 21 5,2 7,3; do spirv-legalize %t.bc --run --global $items --local $items --arg 'u32[1]' | grep '= 0$' || exit; done
// RUN: %if mesa %{ spirv-legalize %t.bc --no-workaround=sub-group-size --run --global 21 --local 21 --arg 'u32[1]' | grep '= [1-9]' %}

kernel void run(global uint *faults) { atomic_or(faults, get_sub_group_size() != sub_group_reduce_add(1)); }
