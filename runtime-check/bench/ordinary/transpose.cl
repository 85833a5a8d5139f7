// Through a tile of local memory, with a guard around each part.
kernel void run(global const float *in, global float *out, int n) {
  local float tile[16][17];
  int x = get_local_id(0), y = get_local_id(1), left = 16 * get_group_id(0), top = 16 * get_group_id(1);
  if (left + x < n && top + y < n)
    tile[y][x] = in[(top + y) * n + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (top + x < n && left + y < n)
    out[(left + y) * n + top + x] = tile[x][y];
}
