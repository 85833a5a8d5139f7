// printf takes the types that no signature of ours may have.
// REQUIRES: clang, pocl
// RUN: clang --target=spirv64 -cl-std=CL3.0 -O1 -c -emit-llvm %s -o %t.bc
// RUN: for bits in 64 32; do \
// RUN:   spirv-legalize %t.bc --limb-bits=$bits --driver=pocl --run --global 1 --arg 'i64[]=0x100030201,-5' | FileCheck %s || exit; done

// CHECK: 1,2,3 4295164418 4295164417,-5 0

kernel void run(global long *p) {
  printf("%v3hhu %ld %v2ld %lu\n", *(global uchar3 *)p, *p + 1, *(global long2 *)p, get_global_id(0));
}
