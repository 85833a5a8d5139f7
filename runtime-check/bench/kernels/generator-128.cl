// A linear congruential generator with 128 bits of state.
static inline void advance(ulong *state, const ulong *key) {
#ifdef BY_HAND
  ulong low = state[0] * (key[0] | 1) + key[2];
  state[1] = mul_hi(state[0], key[0] | 1) + state[0] * key[1] + state[1] * (key[0] | 1) + (low < key[2]);
  state[0] = low;
#else
  u128 next = JOIN(state[1], state[0]) * JOIN(key[1], key[0] | 1) + key[2];
  state[0] = next;
  state[1] = next >> 64;
#endif
  state[2] ^= state[1];
}
