// A filter whose width and height are known only at run time, so each loop has a guard.
kernel void run(global const float *in, global float *out, int n) {
  int x = get_global_id(0), y = get_global_id(1), height = n / 64, width = n % 31;
  float sum = 0;
  for (int row = 0; row < height; row++)
    for (int column = 0; column < width; column++)
      sum += in[(y + row) * n + x + column] * in[row * width + column];
  out[y * n + x] = sum;
}
