// Behind two uniform conditions, a loop makes pocl run the kernel's start twice in a group of one item. Behind one, or
// behind the item's own, it is right, and keeps the compiler that vectorizes it.
// REQUIRES: clang, pocl
// RUN: clang --target=spirv64 -cl-std=CL3.0 -O2 -fno-unroll-loops -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s
// RUN: check() { spirv-legalize %t.bc --check --global 4 --local 1 --arg 'u32[64]=random' --arg u32=3 "$@"; }
// RUN: check --kernel one && check --kernel own && check --kernel two
// RUN: { check --kernel two --no-workaround=parallel-regions 2>&1 || true; } | grep mismatch

#define GUARDED(guards)                                                        \
  global uint *row = all + get_global_id(0) * 16;                              \
  uint last = row[1] += 71, turn = 0;                                          \
  guards do {                                                                  \
    last = row[0];                                                             \
    row[row[1] & 7] = x;                                                       \
  } while (++turn < (get_group_id(0) & 3) + 2);                                \
  row[0] ^= last
#define IS_SET (((volatile global uint *)all)[14] != 3)

// CHECK-LABEL: spir_kernel void @one(
// CHECK-NOT:   barrier
kernel void one(global uint *all, uint x) { GUARDED(if (x & 1)); }

// CHECK-LABEL: spir_kernel void @own(
// CHECK-NOT:   barrier
kernel void own(global uint *all, uint x) { GUARDED(if (get_global_id(0) < x) if (x & 1) if (IS_SET)); }

// CHECK-LABEL: spir_kernel void @two(
// CHECK:       barrier
kernel void two(global uint *all, uint x) { GUARDED(if (x & 1) if (IS_SET)); }
