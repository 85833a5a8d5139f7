// Blelloch's exclusive prefix sum within each work-group, in place. Each item
// owns two values, and the size of a group is a power of two, up to 256.

#ifndef BITS
#define BITS 128
#endif
typedef unsigned _BitInt(BITS) number;

kernel void scan(global number *values) {
  local number tree[512];
  uint item = get_local_id(0), count = 2 * get_local_size(0);
  values += get_group_id(0) * count;
  tree[2 * item] = values[2 * item];
  tree[2 * item + 1] = values[2 * item + 1];

  for (uint span = 2; span <= count; span *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint right = (item + 1) * span - 1;
    if (right < count)
      tree[right] += tree[right - span / 2];
  }
  if (item == 0)
    tree[count - 1] = 0;
  for (uint span = count; span >= 2; span /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint right = (item + 1) * span - 1;
    if (right < count) {
      number left = tree[right - span / 2];
      tree[right - span / 2] = tree[right];
      tree[right] += left;
    }
  }

  barrier(CLK_LOCAL_MEM_FENCE);
  values[2 * item] = tree[2 * item];
  values[2 * item + 1] = tree[2 * item + 1];
}
