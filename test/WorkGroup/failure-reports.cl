// Each way of telling the host, for one failing item and for a million.
// REQUIRES: clang
// RUN: clang --target=spirv64 -cl-std=CL3.0 -O2 -gline-tables-only -c -emit-llvm %s -o %t.bc
// DEFINE: %{run} = spirv-legalize %t.bc --kernel=run --run --arg 'u32[1]'
// RUN: %exits 4 %{run} --global 1024,1024 --arg u32=1048575 2>&1 | FileCheck %s --check-prefix=ONE --implicit-check-not=error:
// RUN: %exits 4 %{run} --global 1024,1024 --arg u32=0 2> %t.many
// Some items may fail before the first one has cleared the count.
// RUN: lines=$(grep -c 'failed: trap' %t.many) && test $lines -ge 16 -a $lines -le 32
// RUN: %exits 4 %{run} --global 1024,1024 --arg u32=1048575 --failures=state 2>&1 | FileCheck %s --check-prefix=RECORD
// RUN: %exits 4 %{run} --global 1024,1024 --arg u32=0 --failures=state 2>&1 | grep '; 1048576 in all$'
// RUN: %{run} --global 64 --arg u32=0 --failures=silent 2>&1 | not grep error:
// RUN: for how in print state; do %{run} --global 64 --arg u32=64 --failures=$how 2>&1 | not grep error: || exit; done
// RUN: %exits 4 spirv-legalize %t.bc --kernel=run --check --global 8 --arg 'u32[1]' --arg u32=1 --failures=state | grep ^match
// RUN: %exits 4 %{run} --global 2 --arg u32=1 --limb-bits=32 2>&1 | grep "work-item 1,0 of 'run' failed"
// RUN: %exits 2 %{run} --global 1 --arg u32=1 --failures=loud

// A kernel that cannot fail gets nothing, and one that can gets one printf for all its checks.
// RUN: %opt -passes='spirv-legalize-trap-causes,spirv-legalize-traps' -S %t.bc | FileCheck %s --check-prefix=PRINT
// RUN: %opt -passes='spirv-legalize-traps<failures=state>,spirv-legalize-state' -S %t.bc | FileCheck %s --check-prefix=STATE
// PRINT-LABEL: define {{.*}} @safe(
// PRINT-NOT:     legalize.
// PRINT-LABEL: define {{.*}} @run(
// PRINT:         call spir_func void @[[REPORT:legalize.report[.0-9]*]](
// PRINT:       define {{.*}} @[[REPORT]](
// PRINT:         atomicrmw add ptr addrspace(1) @legalize.failures
// PRINT:         printf
// PRINT-NOT:     printf
// PRINT:         {{^}}}
// STATE:       @legalize.state.run = addrspace(2) constant
// STATE:       define {{.*}} @safe(ptr addrspace(1) {{[^%]*}}%0)
// STATE:       define {{.*}} @run({{.*}}, ptr addrspace(1) %state)
// STATE:         atomicrmw add ptr addrspace(1) %state

kernel void safe(global uint *out) { *out = 1; }

kernel void run(global uint *out, uint limit) {
  // ONE: error: work-item 1023,1023 of 'run' failed: trap at {{.*}}failure-reports.cl:[[# @LINE + 3]]{{$}}
  // RECORD: error: work-item 1023,1023,0 failed: trap at {{.*}}failure-reports.cl:[[# @LINE + 2]]; 1 in all
  if (get_global_id(1) * 1024 + get_global_id(0) >= limit)
    __builtin_trap();
  atomic_or(out, 1);
}
