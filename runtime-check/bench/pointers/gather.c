// Joins pieces that lie on the stack, in a buffer and in read-only data.

#include <stddef.h>

size_t get_global_id(unsigned);

typedef struct {
  const char *Start;
  unsigned Size;
} Piece;

void run(char *Out, const char *In, unsigned Count) {
  size_t Id = get_global_id(0);
  char Digits[8];
  for (size_t At = 8, Rest = Id; At--; Rest /= 10)
    Digits[At] = (char)('0' + Rest % 10);
  Piece Pieces[] = {{"item ", 5}, {Digits, 8}, {": ", 2}, {In + 16 * Id, 16}};
  Out += 32 * Id;
  for (unsigned At = 0; At < Count; ++At)
    for (unsigned Byte = 0; Byte < Pieces[At].Size; ++Byte)
      *Out++ = Pieces[At].Start[Byte];
}
