// A 128-bit division whose divisor changes, and has any length. By hand, it is long division in 32-bit words.
#ifdef BY_HAND
static inline ulong2 shiftLeft(ulong2 x, uint by) {
  x = (ulong2)(x.x << by, x.y << by | x.x >> 1 >> ~by);
  return by < 64 ? x : (ulong2)(0, x.x);
}

static inline ulong2 divide(ulong2 dividend, ulong2 divisor) {
  const uint shift = divisor.y ? clz(divisor.y) : 64 + clz(divisor.x);
  const uint4 by = as_uint4(shiftLeft(divisor, shift));
  uint4 rest = as_uint4(shiftLeft(dividend, shift % 32)), quotient = 0;
  uint top = as_uint4(dividend).w >> 1 >> ~shift;
  for (uint turn = 0; turn <= shift / 32; ++turn) {
    if (turn)
      top = rest.w, rest = (uint4)(0, rest.xyz);
    uint digit = top == by.w ? ~0U : as_ulong((uint2)(rest.w, top)) / by.w, carry = 0;
#pragma unroll
    for (int at = 0; at < 4; ++at) {
      uint2 product = multiplyAdd(by[at], digit, carry, 0);
      carry = product.y + (rest[at] < product.x);
      rest[at] -= product.x;
    }
    for (top -= carry; top; top += carry, --digit) {
      carry = 0;
#pragma unroll
      for (int at = 0; at < 4; ++at) {
        uint2 sum = multiplyAdd(by[at], 1, rest[at], carry);
        rest[at] = sum.x, carry = sum.y;
      }
    }
    quotient = (uint4)(digit, quotient.xyz);
  }
  return as_ulong2(quotient);
}
#endif

static inline void advance(ulong *state, const ulong *key) {
  const ulong lead = key[1] >> state[0] | 1;
  const ulong2 divisor = state[0] & 64 ? (ulong2)(lead, 0) : (ulong2)(key[0], lead);
#ifdef BY_HAND
  ulong2 quotient = divide((ulong2)(state[0], state[1]), divisor);
#else
  u128 wide = JOIN(state[1], state[0]) / JOIN(divisor.y, divisor.x);
  ulong2 quotient = (ulong2)((ulong)wide, (ulong)(wide >> 64));
#endif
  state[0] += key[2] + quotient.x;
  state[1] += key[3] + quotient.y;
}
