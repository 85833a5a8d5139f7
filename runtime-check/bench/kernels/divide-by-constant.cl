// Splits nine decimal digits off a 128-bit number.
static inline void advance(ulong *state, const ulong *key) {
  const ulong billion = 1000000000;
#ifdef BY_HAND
  ulong high = state[1] / billion, middle = state[1] % billion << 32 | state[0] >> 32;
  ulong last = middle % billion << 32 | (uint)state[0];
  ulong low = middle / billion << 32 | last / billion, digits = last % billion;
#else
  u128 quotient = JOIN(state[1], state[0]) / billion;
  ulong high = quotient >> 64, low = quotient, digits = JOIN(state[1], state[0]) % billion;
#endif
  state[0] = high + key[0];
  state[1] = low + digits;
}
