// `to_global` and its kin give null for a pointer that leads elsewhere, which no driver on a CPU does by itself.
// REQUIRES: clang
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O2 -c -emit-llvm %s -o %t.bc
// RUN: for driver in any $TEST_DRIVER pocl; do \
// RUN:   spirv-legalize %t.bc --entry=run --driver=$driver --run --global 1 --arg 'i32[5]' | grep '= 0, 1, 2, 4, 9$' || exit; done

// RUN: clang --target=spirv64 -cl-std=CL2.0 -O2 -DCHOSEN -c -emit-llvm %s -o %t.bc
// RUN: %exits 1 spirv-legalize %t.bc -o %t.spv 2>&1 | grep "'to_local' is asked of a pointer that may lead to several kinds of memory"
// RUN: %if llvm-22+ || translator %{ spirv-legalize %t.bc --driver=intel-gpu --emit=spirv-asm | grep 'OpGenericCastToPtrExplicit .* Workgroup' %}

__attribute__((noinline)) static int kind(int *p) { return !!to_global(p) + 2 * !!to_local(p) + 4 * !!to_private(p); }

kernel void run(global int *io) {
  local int shared;
  int own;
#ifdef CHOSEN
  io[1] = kind(io[0] ? (int *)&shared : (int *)&own);
#else
  io[1] = kind(io);
  io[2] = kind(&shared);
  io[3] = kind(&own);
  *to_global((int *)io + 4) = 9;
#endif
}
