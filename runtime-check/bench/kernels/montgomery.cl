// Montgomery's product modulo the scalar field of BN254. By hand, the rows of product and reduction alternate.
#define M0 0x43e1f593f0000001UL
#define M1 0x2833e84879b97091UL
#define M2 0xb85045b68181585dUL
#define M3 0x30644e72e131a029UL
// -1 / M modulo 2^256.
#define I0 0xc2e1f593efffffffUL
#define I1 0x6586864b4c6911b3UL
#define I2 0xe39a982899062391UL
#define I3 0x73f82f1d0d8341b2UL

static inline void advance(ulong *state, const ulong *key) {
#ifdef BY_HAND
  const uint8 modulus = as_uint8((ulong4)(M0, M1, M2, M3));
  const uint8 x = as_uint8((ulong4)(state[0], state[1], state[2], state[3] >> 3));
  const uint8 y = as_uint8((ulong4)(key[0], key[1], key[2], key[3] >> 3));
  uint8 sum = 0;
#pragma unroll
  for (int row = 0; row < 8; ++row) {
    uint2 product = multiplyAdd(x[0], y[row], sum[0], 0);
    const uint digit = product.x * (uint)I0;
    uint2 reduced = multiplyAdd(digit, modulus[0], product.x, 0);
#pragma unroll
    for (int at = 1; at < 8; ++at) {
      product = multiplyAdd(x[at], y[row], sum[at], product.y);
      reduced = multiplyAdd(digit, modulus[at], product.x, reduced.y);
      sum[at - 1] = reduced.x;
    }
    sum[7] = product.y + reduced.y;
  }
  for (int at = 0; at < 4; ++at)
    state[at] = as_ulong4(sum)[at];
#else
  typedef unsigned _BitInt(256) u256;
  typedef unsigned _BitInt(512) u512;
#define WORDS(a, b, c, d) ((u256)JOIN(d, c) << 128 | JOIN(b, a))
  u512 product = (u512)WORDS(state[0], state[1], state[2], state[3] >> 3) * WORDS(key[0], key[1], key[2], key[3] >> 3);
  product += (u512)((u256)product * WORDS(I0, I1, I2, I3)) * WORDS(M0, M1, M2, M3);
  for (int at = 0; at < 4; ++at)
    state[at] = product >> 256 >> 64 * at;
#endif
}
