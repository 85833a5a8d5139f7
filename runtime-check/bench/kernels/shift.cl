// A 128-bit shift by a run-time amount.
static inline void advance(ulong *state, const ulong *key) {
  uint amount = state[0] & 127;
#ifdef BY_HAND
  ulong high = state[1] >> amount, low = state[0] >> amount | state[1] << 1 << ~amount;
  state[0] += key[0] + (amount < 64 ? low : high);
  state[1] += key[1] + (amount < 64 ? high : 0);
#else
  u128 shifted = JOIN(state[1], state[0]) >> amount;
  state[0] += key[0] + (ulong)shifted;
  state[1] += key[1] + (ulong)(shifted >> 64);
#endif
}
