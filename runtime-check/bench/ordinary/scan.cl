// An inclusive scan of each group's values. A value is read before one barrier and added after it.
kernel void run(global const float *in, global float *out, int n) {
  local float sums[256];
  int me = get_local_linear_id(), items = get_local_size(0) * get_local_size(1), at = get_global_linear_id();
  sums[me] = in[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int distance = 1; distance < items; distance *= 2) {
    float earlier = me >= distance ? sums[me - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[me] += earlier;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[at] = sums[me];
}
