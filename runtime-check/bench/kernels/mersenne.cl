// A product modulo the prime 2^61 - 1, as in polynomial hashing. By hand, the high bits are added to the low ones.
#define PRIME 0x1fffffffffffffffUL

static inline void advance(ulong *state, const ulong *key) {
  ulong x = state[0] & PRIME, y = key[0] >> 4;
#ifdef BY_HAND
  ulong low = x * y, sum = (low & PRIME) + (mul_hi(x, y) << 3 | low >> 61);
  state[0] = sum >= PRIME ? sum - PRIME : sum;
#else
  state[0] = (u128)x * y % PRIME;
#endif
}
