// Source lines and the names of a kernel's parameters reach the module through either emitter.
// REQUIRES: clang
// RUN: for level in 0 2; do clang --target=spirv64 -cl-std=CL3.0 -cl-kernel-arg-info -g -O$level -c -emit-llvm %s -o %t.bc && \
// RUN:   spirv-legalize %t.bc --emit=spirv-asm | FileCheck %s --implicit-check-not=legalize.line && \
// RUN:   spirv-legalize %t.bc --driver=$TEST_DRIVER --run --global 1 --arg 'i32[]=6,7' | grep '= 42, 7$' || exit; done
// The translator can keep the variables too, also of a type that points to itself.
// RUN: %if translator %{ clang --target=spirv64 -cl-std=CL3.0 -g -O0 -c -emit-llvm %s -o - | spirv-legalize - --emit=spirv-asm \
// RUN:   --spirv-debug-info-version=nonsemantic-shader-100 --spirv-ext=+SPV_KHR_non_semantic_info | grep DebugLocalVariable %}

// CHECK-DAG: [[FILE:%[0-9]+]] = OpString "{{.*}}source-lines.cl"
// CHECK-DAG: OpName %{{.*}} "factors"
struct ring {
  struct ring *next;
  int value;
};

kernel void multiply(global int *factors) {
  struct ring own = {0, factors[0]};
  // CHECK:     OpLine {{%[0-9]+}} [[@LINE+3]]
  // CHECK-NOT: OpLine {{%[0-9]+}} [[@LINE+3]]
  // CHECK:     OpIMul
  own.value *= factors[1];
  factors[0] = own.value;
}
