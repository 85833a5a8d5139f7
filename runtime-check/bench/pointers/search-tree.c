// Counts repeated words in a search tree, whose root is on the stack and whose
// nodes are in a buffer.

#include <stddef.h>

size_t get_global_id(unsigned);

typedef struct Node {
  struct Node *Children[2];
  unsigned Key, Count;
} Node;

void run(unsigned *All, Node *Nodes, unsigned Count) {
  unsigned *Words = All + Count * get_global_id(0);
  Node *Free = Nodes + Count * get_global_id(0), *Root = NULL;
  for (unsigned At = 0; At < Count; ++At) {
    Node **Link = &Root;
    while (*Link && (*Link)->Key != Words[At])
      Link = &(*Link)->Children[(*Link)->Key < Words[At]];
    if (!*Link) {
      *Free = (Node){{NULL, NULL}, Words[At], 0};
      *Link = Free++;
    }
    Words[At] = ++(*Link)->Count;
  }
}
