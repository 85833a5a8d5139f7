#include <algorithm>
#include <cassert>
#include <cstddef>

extern "C" size_t get_global_id(unsigned axis);

void medians(long *rows, long *out, int length) {
  assert(length % 2 == 1);
  long *row = rows + get_global_id(0) * length;
  std::sort(row, row + length);
  out[get_global_id(0)] = row[length / 2];
}
