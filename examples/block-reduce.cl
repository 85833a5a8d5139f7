// The sum of each work-group's values, with a barrier in a while loop.
// The size of a group is a power of two, up to 256.

#ifndef BITS
#define BITS 128
#endif
typedef unsigned _BitInt(BITS) number;

kernel void reduce(global const number *values, global number *sums) {
  local number partial[256];
  size_t item = get_local_id(0);
  partial[item] = values[get_global_id(0)];

  size_t active = get_local_size(0) / 2;
  while (active > 0) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < active)
      partial[item] += partial[item + active];
    active /= 2;
  }
  if (item == 0)
    sums[get_group_id(0)] = partial[0];
}
