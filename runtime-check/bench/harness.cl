// Each file in kernels/ defines `advance` twice: with wide integers, and under BY_HAND with narrower ones.

#ifndef ROUNDS
#define ROUNDS 1024
#endif

typedef unsigned _BitInt(128) u128;
#define JOIN(high, low) ((u128)(high) << 64 | (low))

// x * y + first + second, in the form that GPUs' compilers take best.
static inline uint2 multiplyAdd(uint x, uint y, uint first, uint second) {
  return as_uint2((ulong)x * y + first + second);
}

static inline void advance(ulong *state, const ulong *key);

kernel void run(global ulong *words) {
  words += 8 * get_global_id(0);
  ulong state[4] = {words[0], words[1], words[2], words[3]};
  const ulong key[4] = {words[4], words[5], words[6], words[7]};
  for (int round = 0; round < ROUNDS; ++round)
    advance(state, key);
  for (int at = 0; at < 4; ++at)
    words[at] = state[at];
}
