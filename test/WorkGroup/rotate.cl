// A rotation is modulo the largest size of a sub-group, which on pocl is the row of the work-group.
// REQUIRES: clang, pocl
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --run --global 6 --local 6 --arg 'i32[6]' --arg i32=2 | grep '= 2, 3, 4, 5, 0, 1$'
// RUN: spirv-legalize %t.bc --run --global 6 --local 6 --arg 'i32[6]' --arg i32=-13 | grep '= 5, 0, 1, 2, 3, 4$'

// pocl builds its sub-group operations from barriers, and so has none for some of the lanes.
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O1 -DELECT -c -emit-llvm %s -o %t.bc
// RUN: %exits 1 spirv-legalize %t.bc --driver=pocl -o %t.spv 2>&1 | grep "pocl lacks the builtin 'sub_group_elect'"

__attribute__((overloadable, convergent)) int sub_group_rotate(int, int);

kernel void run(global int *out, int delta) {
#ifdef ELECT
  delta = sub_group_elect();
#endif
  out[get_global_id(0)] = sub_group_rotate((int)get_global_id(0), delta);
}
