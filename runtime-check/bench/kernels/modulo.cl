// A product modulo a 64-bit number that the loop does not change.
#ifdef BY_HAND
// (rest * 2^32 + digit) % modulus, where rest < modulus and the modulus has its top bit set.
static inline ulong append(ulong rest, uint digit, ulong modulus) {
  ulong guess = rest / (modulus >> 32), have = rest % (modulus >> 32) << 32 | digit, need = guess * (uint)modulus;
  return have - need + (need <= have ? 0 : need - have > modulus ? 2 * modulus : modulus);
}
#endif

static inline void advance(ulong *state, const ulong *key) {
  ulong modulus = key[0] | 1UL << 63, factor = key[1] >> 1;
#ifdef BY_HAND
  ulong low = state[0] * factor;
  state[0] = append(append(mul_hi(state[0], factor), low >> 32, modulus), low, modulus);
#else
  state[0] = (u128)state[0] * factor % modulus;
#endif
}
