// Fused multiply-adds and rounding of doubles.
kernel void run(global const float *in, global float *out, int n) {
  int at = get_global_id(1) * n + get_global_id(0);
  double x = in[at] / 4.0, sum = 0;
  for (int term = 0; term < n / 16; term++)
    sum = rint(fma(sum, x, (double)in[term]));
  out[at] = sum;
}
