// clang exports a copy of each kernel's body. That no one calls the copy is no cause for a warning.
// REQUIRES: clang
// RUN: clang --target=spir64 -cl-std=CL2.0 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %exits 4 spirv-legalize %t.bc --check %launch 2>&1 | FileCheck %s --implicit-check-not=': warning:'

// CHECK: match: {{.*}} work-items trapped on the host

kernel void run(global ulong *io) {
  global ulong *own = io + 64 * get_global_id(0);
  ulong index = own[0] & 127;
  if (index >= 64)
    __builtin_trap();
  own[index] = 1;
}
