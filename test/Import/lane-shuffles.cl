// shuffle and shuffle2 choose each lane by the low bits of the mask.
// REQUIRES: clang
// RUN: clang --target=spir64 -cl-std=CL2.0 -O1 -emit-llvm -c %s -o %t.bc
// RUN: %opt -passes=spirv-legalize-plain-builtins -S %t.bc | FileCheck %s --implicit-check-not='call {{.*}}shuffle'
// RUN: spirv-legalize %t.bc --run --global 1 --arg 'u32[]=10,11,12,13,20,21,22,23' --arg 'u32[]=6,4294967281' \
// RUN:   | grep 'arg 0: .* = 12, 11, 22, 11, 20,'

// CHECK: [[LANE:%.*]] = and i32 %{{.*}}, 3
// CHECK: extractelement <4 x i32> %{{.*}}, i32 [[LANE]]
kernel void run(global uint4 *io, global const uint2 *mask) {
  io[0] = (uint4)(shuffle(io[0], *mask), shuffle2(io[0], io[1], *mask));
}
