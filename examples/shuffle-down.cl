// The sum of each work-group's values by shuffles, at whatever sub-group size
// the device picks.

typedef unsigned _BitInt(128) number;

// OpenCL declares it only up to 64 bits; the legalizer splits any other type.
number __attribute__((overloadable, convergent)) sub_group_shuffle_down(number, uint);

kernel void reduce(global const number *values, global number *sums) {
  local number partial[256];
  uint lane = get_sub_group_local_id(), size = get_sub_group_size();
  number sum = values[get_global_id(0)];

  // Every lane takes part in every shuffle; only the use is conditional.
  for (uint delta = 1; delta < size; delta *= 2) {
    number other = sub_group_shuffle_down(sum, delta);
    if (lane + delta < size)
      sum += other;
  }
  if (lane == 0)
    partial[get_sub_group_id()] = sum;

  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    for (uint group = 1; group < get_num_sub_groups(); ++group)
      sum += partial[group];
    sums[get_group_id(0)] = sum;
  }
}
