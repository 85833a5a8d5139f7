// In clang the passes run last at every level, after the optimizer has made odd widths of its own.
// REQUIRES: clang
// DEFINE: %{flags} = --target=spir64 -cl-std=CL2.0 -emit-llvm -S %s
// DEFINE: %{is-legal} = FileCheck %s --implicit-check-not='{{[ (]i(2|3|24|33|65|67|128)[ ,]}}'
// RUN: clang %{flags} -O2 -o %t.plain.ll
// RUN: FileCheck %s --check-prefix=PLAIN < %t.plain.ll

// RUN: %clang %{flags} -O1 -o - | %{is-legal}
// RUN: %clang %{flags} -O3 -o - | %{is-legal}
// RUN: %clang %{flags} -Os -o - | %{is-legal}
// RUN: %clang %{flags} -Oz -o - | %{is-legal}
// RUN: %clang %{flags} -O0 -g -o %t.O0.ll && %{is-legal} < %t.O0.ll
// RUN: %clang %{flags} -O2 -g -o %t.O2.ll && %{is-legal} < %t.O2.ll

// RUN: spirv-legalize %t.O0.ll -o %t.O0.spv
// RUN: spirv-legalize %t.plain.ll --check --against %t.O0.spv %launch
// RUN: spirv-legalize %t.O2.ll -o %t.O2.spv
// RUN: spirv-legalize %t.plain.ll --check --against %t.O2.spv %launch
// Mesa's compiler for Apple's GPUs cannot pack four shorts into a long.
// UNSUPPORTED: apple

// PLAIN-DAG: i128
// PLAIN-DAG: i65
// CHECK: define {{.*}}spir_kernel void @run(
// CHECK: mul_hi

typedef unsigned _BitInt(128) Wide;

typedef struct __attribute__((packed)) {
  unsigned char tag;
  _BitInt(24) level;
  Wide amount;
} Record;

__attribute__((noinline)) static Record scale(Record record, ulong factor) {
  record.amount = record.amount * factor + record.level;
  record.level >>= record.tag & 7;
  return record;
}

kernel void run(global ulong *io) {
  global ulong *own = io + 64 * get_global_id(0);

  Record record = {own[0], own[1], (Wide)own[2] * own[3]};
  record = scale(record, own[4]);
  own[8] = record.amount >> 64;
  own[9] = record.amount % 1000003;
  own[10] = record.level;

  // The closed form of this sum needs 65 bits.
  ulong sum = 0;
  for (ulong i = 0, count = own[5] & 255; i < count; ++i)
    sum += i;
  own[11] = sum;
}
