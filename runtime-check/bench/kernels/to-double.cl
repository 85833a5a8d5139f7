// The double nearest to a 128-bit number.
static inline void advance(ulong *state, const ulong *key) {
#ifdef BY_HAND
  ulong zeros = clz(state[1]), top = state[1] << zeros | state[0] >> 1 >> ~zeros;
  double scale = as_double((1023 + 64 - zeros) << 52);
  double nearest = state[1] ? (double)(top | (state[0] << zeros != 0)) * scale : (double)state[0];
#else
  double nearest = JOIN(state[1], state[0]);
#endif
  state[0] += as_ulong(nearest);
  state[1] = (state[0] ^ key[0]) >> (state[0] & 63);
}
