// Sums values by key in a hash table, whose chains start on the stack and spill
// into a buffer.

#include <stddef.h>

size_t get_global_id(unsigned);

typedef struct Entry {
  struct Entry *Next;
  unsigned Key;
  float Sum;
} Entry;

void run(float *Values, const unsigned *Keys, Entry *Spill, unsigned Count) {
  size_t First = Count * get_global_id(0);
  Entry *Buckets[16] = {NULL}, Near[8];
  for (size_t At = First, Used = 0; At < First + Count; ++At) {
    Entry **Bucket = &Buckets[Keys[At] * 2654435761U >> 28], *Found = *Bucket;
    while (Found && Found->Key != Keys[At])
      Found = Found->Next;
    if (!Found) {
      Found = Used < 8 ? &Near[Used] : &Spill[First + Used];
      ++Used;
      *Found = (Entry){*Bucket, Keys[At], 0};
      *Bucket = Found;
    }
    Values[At] = Found->Sum += Values[At];
  }
}
