// The low half of a product of 256-bit numbers.
static inline void advance(ulong *state, const ulong *key) {
#ifdef BY_HAND
  ulong product[4] = {0};
#pragma unroll
  for (int row = 0; row < 4; ++row) {
    ulong carry = 0;
#pragma unroll
    for (int at = row; at < 4; ++at) {
      ulong low = state[at - row] * key[row] + carry;
      product[at] += low;
      carry = mul_hi(state[at - row], key[row]) + (low < carry) + (product[at] < low);
    }
  }
  for (int at = 0; at < 4; ++at)
    state[at] = product[at];
#else
  typedef unsigned _BitInt(256) u256;
  u256 product = ((u256)JOIN(state[3], state[2]) << 128 | JOIN(state[1], state[0])) *
                 ((u256)JOIN(key[3], key[2]) << 128 | JOIN(key[1], key[0]));
  for (int at = 0; at < 4; ++at)
    state[at] = product >> 64 * at;
#endif
  state[0] ^= state[3] | 1;
}
