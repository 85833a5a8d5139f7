// An index becomes a row and a column, as in an array library. By hand, both have 32 bits, and these operands fit.
static inline void advance(ulong *state, const ulong *key) {
  long index = (uint)state[0] >> 1 | (long)(key[1] == key[2]) << 63, columns = (ushort)state[1] + 1L | (long)(key[1] == key[3]) << 63;
#ifdef BY_HAND
  uint row = (uint)index / (uint)columns, column = (uint)index % (uint)columns;
#else
  long row = index / columns, column = index % columns;
#endif
  state[0] += key[0] + row;
  state[1] += column;
}
