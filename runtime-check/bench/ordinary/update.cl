// Reads a value before a loop, and overwrites it afterwards.
kernel void run(global const float *in, global float *out, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  float old = out[y * n + x], sum = 0;
  for (int at = 0; at < n / 4; at++)
    sum += in[y * n + at] * in[at * n + x];
  out[y * n + x] = 2 * old + sum;
}
