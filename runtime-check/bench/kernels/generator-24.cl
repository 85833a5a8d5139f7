// A generator and a signed comparison in 24 bits.
static inline void advance(ulong *state, const ulong *key) {
#ifdef BY_HAND
  uint next = ((uint)state[0] * (uint)key[0] + (uint)key[1]) & 0xffffff;
  state[1] += (int)(next << 8) < (int)((uint)key[2] << 8);
#else
  typedef unsigned _BitInt(24) u24;
  u24 next = (u24)state[0] * (u24)key[0] + (u24)key[1];
  state[1] += (_BitInt(24))next < (_BitInt(24))key[2];
#endif
  state[0] = next ^ next >> 11;
}
