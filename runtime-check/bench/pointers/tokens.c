// Splits text with a cursor that a callee keeps in memory, and looks each word
// up in a table of keywords.

#include <stddef.h>

size_t get_global_id(unsigned);

typedef struct {
  const char *At, *Word;
} Cursor;

static const char *const Keywords[] = {"if", "else", "while", "return", NULL};

__attribute__((noinline)) static int advance(Cursor *Text) {
  while (*Text->At == ' ')
    ++Text->At;
  Text->Word = Text->At;
  while (*Text->At > ' ')
    ++Text->At;
  return Text->At != Text->Word;
}

static int isWord(const Cursor *Text, const char *Wanted) {
  const char *At = Text->Word;
  while (At != Text->At && *At == *Wanted)
    ++At, ++Wanted;
  return At == Text->At && !*Wanted;
}

void run(int *Kinds, const char *Lines) {
  Cursor Text = {Lines + 128 * get_global_id(0), NULL};
  for (Kinds += 64 * get_global_id(0); advance(&Text); ++Kinds) {
    int Kind = 0;
    while (Keywords[Kind] && !isWord(&Text, Keywords[Kind]))
      ++Kind;
    *Kinds = Kind;
  }
}
