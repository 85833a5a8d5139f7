// Intel's CPU runtime gives the last load the value of the first store.
// REQUIRES: clang
// RUN: for index in 'get_local_id(0)' 3; do clang --target=spirv64 -cl-std=CL2.0 -O2 "-DINDEX=$index" -c -emit-llvm %s -o %t.bc || exit; \
// RUN:   %opt -passes=spirv-legalize-local-numbers -S %t.bc | FileCheck %s || exit; \
// RUN:   spirv-legalize %t.bc --check %launch || exit; \
// RUN:   %if intel-cpu %{ %exits 1 spirv-legalize %t.bc --no-workaround=local-numbers --check %launch | grep 'device 7$' || exit; %} done

// CHECK: ptrtoint ptr addrspace(3) @run.tile to i64
// CHECK: [[COPY:%[0-9]+]] = inttoptr i64 %{{[0-9]+}} to ptr addrspace(3)
// CHECK: getelementptr {{.*}} ptr addrspace(3) [[COPY]]
kernel void run(global ulong *all) {
  local ulong tile[16];
  global ulong *own = all + 64 * get_global_id(0);
  if (get_local_id(0) != INDEX)
    return;
  tile[INDEX] = 7;
  volatile ulong number = (ulong)&tile[INDEX];
  *(local ulong *)number += own[0];
  own[1] = tile[INDEX];
}
