// A problem names its line, and the calls through which it was inlined.
// REQUIRES: clang
// RUN: clang --target=spirv64 -cl-std=CL3.0 -O2 -gline-tables-only -c -emit-llvm %s -o %t.bc
// RUN: %exits 1 spirv-legalize %t.bc --limb-bits=32 -o %t.spv 2>&1 | FileCheck %s

// The plugin reports through its host's handler.
// RUN: %exits 1 %clang --target=spirv64 -O2 -gline-tables-only -DASSEMBLY -S -emit-llvm %s -o %t.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CLANG

static void bump(global long *counter) {
#ifdef ASSEMBLY
  // CLANG: error: {{.*}}source-lines.cl:[[@LINE+1]]:3: in function 'bump': inline assembly cannot be expressed
  __asm__ volatile("pause");
#endif
  // CHECK:      source-lines.cl:[[@LINE+2]]:3: error: in function 'bump': a 64-bit atomic operation on i64 cannot be split into 32-bit limbs
  // CHECK-NEXT:   atomicrmw add
  __sync_fetch_and_add(counter, 1);
}

// CHECK-NEXT: source-lines.cl:[[@LINE+1]]:43: note: inlined into '{{.*}}count' here
kernel void count(global long *counter) { bump(counter); }
// CHECK: note: use a 32-bit value, or 64-bit limbs
