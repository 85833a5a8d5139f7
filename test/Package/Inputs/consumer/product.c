#include <stdint.h>

unsigned __int128 product(uint64_t a, uint64_t b) {
  return (unsigned __int128)a * b;
}
