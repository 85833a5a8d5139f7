// A scope that the source spells out reaches the module, and so does a fence for images.
// REQUIRES: clang
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | FileCheck %s -DWIDEST=0
// RUN: spirv-legalize %t.bc --emit=llvm --driver=mesa | FileCheck %s -DWIDEST=1
// RUN: spirv-legalize %t.bc --requirements | FileCheck %s --check-prefix=NEEDS --implicit-check-not='order acq_rel'

// NEEDS: atomic scope all_devices: OpAtomicStore
// NEEDS: atomic order seq_cst: OpAtomicStore
// NEEDS: fence scope work_item: OpMemoryBarrier
// NEEDS: fence scope device: OpControlBarrier

// The operands are the scope that waits, the scope of the fence, and the semantics.
// CHECK-LABEL: @scopes(
// CHECK: __spirv_AtomicStore{{.*}}, i32 [[WIDEST]], i32 784, i32 1)
// CHECK: __spirv_MemoryBarrier{{.*}}(i32 4, i32 2056)
// CHECK: __spirv_MemoryBarrier{{.*}}(i32 2, i32 2824)
// CHECK: __spirv_ControlBarrier{{.*}}(i32 3, i32 2, i32 272)
// CHECK: __spirv_ControlBarrier{{.*}}(i32 2, i32 1, i32 528)
// CHECK: __spirv_ControlBarrier{{.*}}(i32 2, i32 3, i32 528)
// CHECK: __spirv_ControlBarrier{{.*}}(i32 2, i32 2, i32 784)
void scopes(global atomic_int *ready, uint flags) {
  atomic_store_explicit(ready, 1, memory_order_seq_cst, memory_scope_all_svm_devices);
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_work_group);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
  work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_sub_group);
  barrier(flags);
}

// RUN: spirv-legalize %t.bc --entry=run --run --global 24 --local 24 --arg 'u32[48]' --arg u32=2 | grep '= 0, 1, .* 23, 23, 22, .* 1, 0$'
kernel void run(global uint *io, uint flags) {
  uint id = get_local_id(0);
  io[id] = id;
  work_group_barrier(flags, memory_scope_device);
  io[24 + id] = io[23 - id];
}
