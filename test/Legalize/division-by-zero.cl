// OpenCL C gives a division by zero some value, so the loop that divides for a GPU must end.
// REQUIRES: clang
// RUN: clang --target=spirv64 -O2 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --driver=mesa-gpu --run --timeout 60 --global 1 --arg 'u64[]=0x500000000,0x500000000' --arg 'u64[]=5,0' \
// RUN:   | grep 'arg 0: .* = 4294967296, 0$'

kernel void run(global ulong2 *a, global ulong2 *b) { *a = *b != 0 ? *a / *b : 0; }
