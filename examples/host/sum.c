/* Each work-item adds up the elements of one row. */

#include <assert.h>
#include <stddef.h>

size_t get_global_id(unsigned axis);

void sum(const unsigned *starts, const int *values, unsigned count, int *sums) {
  size_t row = get_global_id(0);
  int total = 0;
  for (unsigned at = starts[row]; at < starts[row + 1]; ++at) {
    assert(at < count);
    total += values[at];
  }
  sums[row] = total;
}
