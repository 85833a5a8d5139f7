// Each item strides over the input, and then the group reduces in a tree.
kernel void run(global const float *in, global float *out, int n) {
  local float best[256];
  int me = get_local_linear_id(), items = get_local_size(0) * get_local_size(1);
  float own = 0;
  for (int at = get_global_linear_id(); at < 4 * n * n; at += n * n)
    own = max(own, in[at]);
  best[me] = own;
  for (int step = items / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < step)
      best[me] = max(best[me], best[me + step]);
  }
  if (me == 0)
    out[get_group_id(1) * n + get_group_id(0)] = best[0];
}
