unsigned _BitInt(128) widen(unsigned long Number) {
  return (unsigned _BitInt(128))Number * Number;
}
