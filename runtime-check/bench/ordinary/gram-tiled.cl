// The product of a matrix and its transpose, in tiles of local memory, with checks for ragged edges.
kernel void run(global const float *in, global float *out, int n) {
  local float upper[16][17], lower[16][17];
  int x = get_local_id(0), y = get_local_id(1), first = 16 * get_group_id(1) + y, second = 16 * get_group_id(0) + y;
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    upper[y][x] = first < n && start + x < n ? in[first * n + start + x] : 0;
    lower[x][y] = second < n && start + x < n ? in[second * n + start + x] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int at = 0; at < 16; at++)
      sum += upper[y][at] * lower[at][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (first < n && get_global_id(0) < n)
    out[first * n + get_global_id(0)] = sum;
}
