#include <cassert>

extern "C" unsigned __int128 product(unsigned long, unsigned long);

void square(unsigned __int128 *number) {
  assert(*number >> 64 == 0);
  *number = product(*number, *number);
}
