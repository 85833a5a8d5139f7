// Is start + index * step, in 128 bits, at most stop?
static inline void advance(ulong *state, const ulong *key) {
  long start = key[0], step = key[1], stop = key[2], index = (int)state[0];
#ifdef BY_HAND
  ulong low = (ulong)index * step + start;
  long high = mul_hi(index, step) + (start >> 63) + (low < (ulong)start);
  bool inside = high == stop >> 63 ? low <= (ulong)stop : high < stop >> 63;
#else
  _BitInt(128) value = (_BitInt(128))index * step + start;
  ulong low = value;
  bool inside = value <= stop;
#endif
  state[0] += (low >> 20) + inside;
}
