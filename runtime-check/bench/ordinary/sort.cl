// A bitonic sort of each group's values, with a barrier in a nest of loops.
kernel void run(global const float *in, global float *out, int n) {
  local float keys[256];
  int me = get_local_linear_id(), items = get_local_size(0) * get_local_size(1), at = get_global_linear_id();
  keys[me] = in[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int run = 2; run <= items; run *= 2)
    for (int distance = run / 2; distance > 0; distance /= 2) {
      int other = me ^ distance;
      if (other > me) {
        float low = keys[me], high = keys[other];
        if ((low > high) == !(me & run))
          keys[me] = high, keys[other] = low;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  out[at] = keys[me];
}
