// Sorts words by inserting them into a linked list on the stack.

#include <stddef.h>

size_t get_global_id(unsigned);

typedef struct Node {
  struct Node *Next;
  unsigned Key;
} Node;

void run(unsigned *All, unsigned Count) {
  unsigned *Words = All + 32 * get_global_id(0);
  Node Pool[32], *Head = NULL;
  for (unsigned At = 0; At < Count; ++At) {
    Node **Link = &Head;
    while (*Link && (*Link)->Key < Words[At])
      Link = &(*Link)->Next;
    Pool[At] = (Node){*Link, Words[At]};
    *Link = &Pool[At];
  }
  for (; Head; Head = Head->Next)
    *Words++ = Head->Key;
}
