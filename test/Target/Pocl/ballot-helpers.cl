// pocl lacks the functions that read a ballot. Each item checks them against a loop over the lanes.
// REQUIRES: clang
// RUN: clang --target=spirv64 -cl-std=CL2.0 -O1 -c -emit-llvm %s -o %t.bc
// RUN: spirv-legalize %t.bc --emit=llvm | not grep -E 'call .*(_ballot_|inverse_ballot|_mask)'
// RUN: for items in 1 12 64 100; do spirv-legalize %t.bc --run --global $items --local $items --arg 'u32[1]' | grep '= 0$' || exit; done
// RUN: %if pocl %{ %exits 3 spirv-legalize %t.bc --no-workaround=ballot-helpers --run --global 4 --arg 'u32[1]' 2>&1 | grep 'Cannot find symbol' %}

#define EXPECT(bit, holds) wrong |= !(holds) << (bit)

static uint bit(uint4 bits, uint lane) { return ((private uint *)&bits)[lane / 32] >> lane % 32 & 1; }

kernel void run(global uint *faults) {
  uint own = get_sub_group_local_id(), size = get_sub_group_size(), wrong = 0;
  // Bits above the sub-group are set too, and must not count.
  uint4 bits = (uint4)(0x9e3779b9, 0x7f4a7c15, 0xf39cc060, 0x5cedc834) * (uint)(get_local_size(0) | 1);
  uint count = 0, below = 0, lowest = 0, highest = 0;
  uint4 eq = get_sub_group_eq_mask(), ge = get_sub_group_ge_mask(), gt = get_sub_group_gt_mask(),
        le = get_sub_group_le_mask(), lt = get_sub_group_lt_mask();
  for (uint lane = 0; lane < size; ++lane) {
    if (bit(bits, lane)) {
      lowest = count++ ? lowest : lane;
      highest = lane;
      below += lane < own;
    }
    EXPECT(0, bit(eq, lane) == (lane == own) && bit(ge, lane) == (lane >= own) && bit(gt, lane) == (lane > own));
    EXPECT(1, bit(le, lane) == (lane <= own) && bit(lt, lane) == (lane < own));
  }
  EXPECT(2, sub_group_ballot_bit_count(bits) == count);
  EXPECT(3, sub_group_ballot_exclusive_scan(bits) == below);
  EXPECT(4, sub_group_ballot_inclusive_scan(bits) == below + bit(bits, own));
  EXPECT(5, sub_group_ballot_find_lsb(bits) == lowest && sub_group_ballot_find_msb(bits) == highest);
  EXPECT(6, !!sub_group_inverse_ballot(bits) == bit(bits, own));
  EXPECT(7, !!sub_group_ballot_bit_extract(bits, size - 1 - own) == bit(bits, size - 1 - own));
  atomic_or(faults, wrong);
}
