// A 128-bit division whose divisor changes, and has any length. There is no short form by hand.
static inline void advance(ulong *state, const ulong *key) {
  u128 quotient = JOIN(state[1], state[0]) / (JOIN(key[1], key[0]) >> (state[0] & 127) | 1);
  state[0] += key[2] + (ulong)quotient;
  state[1] += key[3] + (ulong)(quotient >> 64);
}
