// The searches, comparisons and copies of <string.h>. They go byte by byte,
// because a work-item may not read past the end of its data.

#include "Legalizer.h"
#include <stdint.h>

typedef const unsigned char *Bytes;

void *memcpy(void *To, const void *From, size_t Size) {
  return __builtin_memcpy(To, From, Size);
}
void *memmove(void *To, const void *From, size_t Size) {
  return __builtin_memmove(To, From, Size);
}
void *memset(void *To, int Byte, size_t Size) {
  return __builtin_memset(To, Byte, Size);
}
void *mempcpy(void *To, const void *From, size_t Size) {
  return (char *)memcpy(To, From, Size) + Size;
}
void bzero(void *To, size_t Size) { memset(To, 0, Size); }
void explicit_bzero(void *To, size_t Size) { memset(To, 0, Size); }

void *__memcpy_chk(void *To, const void *From, size_t Size, size_t Room) {
  return memcpy(To, From, checked(Size, Room));
}
void *__memmove_chk(void *To, const void *From, size_t Size, size_t Room) {
  return memmove(To, From, checked(Size, Room));
}
void *__memset_chk(void *To, int Byte, size_t Size, size_t Room) {
  return memset(To, Byte, checked(Size, Room));
}

static int compare(Bytes Left, Bytes Right, size_t Size, int EndsAtNull) {
  for (size_t At = 0; At < Size; ++At)
    if (Left[At] != Right[At] || (EndsAtNull && !Left[At]))
      return Left[At] - Right[At];
  return 0;
}

int memcmp(const void *Left, const void *Right, size_t Size) {
  return compare(Left, Right, Size, 0);
}
int bcmp(const void *Left, const void *Right, size_t Size) {
  return compare(Left, Right, Size, 0);
}
int strncmp(Bytes Left, Bytes Right, size_t Size) {
  return compare(Left, Right, Size, 1);
}
int strcmp(Bytes Left, Bytes Right) {
  return compare(Left, Right, SIZE_MAX, 1);
}

/// The index of the first such byte, or else `Size`.
static size_t find(Bytes Data, int Byte, size_t Size) {
  size_t At = 0;
  while (At < Size && Data[At] != (unsigned char)Byte)
    ++At;
  return At;
}

size_t strnlen(Bytes Text, size_t Limit) { return find(Text, 0, Limit); }
size_t strlen(Bytes Text) { return find(Text, 0, SIZE_MAX); }

Bytes memchr(Bytes Data, int Byte, size_t Size) {
  size_t At = find(Data, Byte, Size);
  return At < Size ? Data + At : NULL;
}

Bytes memrchr(Bytes Data, int Byte, size_t Size) {
  while (Size && Data[Size - 1] != (unsigned char)Byte)
    --Size;
  return Size ? Data + Size - 1 : NULL;
}

Bytes strchr(Bytes Text, int Byte) {
  return memchr(Text, Byte, strlen(Text) + 1);
}
Bytes strrchr(Bytes Text, int Byte) {
  return memrchr(Text, Byte, strlen(Text) + 1);
}

static size_t span(Bytes Text, Bytes Set, int OfMembers) {
  size_t At = 0, Members = strlen(Set);
  while (Text[At] && (find(Set, Text[At], Members) < Members) == OfMembers)
    ++At;
  return At;
}

size_t strspn(Bytes Text, Bytes Set) { return span(Text, Set, 1); }
size_t strcspn(Bytes Text, Bytes Set) { return span(Text, Set, 0); }

Bytes strpbrk(Bytes Text, Bytes Set) {
  Text += strcspn(Text, Set);
  return *Text ? Text : NULL;
}

Bytes memmem(Bytes Data, size_t Size, Bytes Needle, size_t NeedleSize) {
  for (size_t At = 0; At + NeedleSize <= Size; ++At)
    if (!memcmp(Data + At, Needle, NeedleSize))
      return Data + At;
  return NULL;
}

Bytes strstr(Bytes Text, Bytes Needle) {
  return memmem(Text, strlen(Text), Needle, strlen(Needle));
}

char *stpncpy(char *To, Bytes From, size_t Limit) {
  size_t Size = strnlen(From, Limit);
  return memset(mempcpy(To, From, Size), 0, Limit - Size);
}

char *stpcpy(char *To, Bytes From) {
  return (char *)mempcpy(To, From, strlen(From) + 1) - 1;
}
char *strcpy(char *To, Bytes From) { return stpcpy(To, From), To; }
char *strncpy(char *To, Bytes From, size_t Limit) {
  return stpncpy(To, From, Limit), To;
}

char *strncat(char *To, Bytes From, size_t Limit) {
  *(char *)mempcpy(To + strlen((Bytes)To), From, strnlen(From, Limit)) = 0;
  return To;
}

char *strcat(char *To, Bytes From) { return strncat(To, From, SIZE_MAX); }

void *__mempcpy_chk(void *To, const void *From, size_t Size, size_t Room) {
  return mempcpy(To, From, checked(Size, Room));
}
void __explicit_bzero_chk(void *To, size_t Size, size_t Room) {
  bzero(To, checked(Size, Room));
}
char *__stpcpy_chk(char *To, Bytes From, size_t Room) {
  return (char *)mempcpy(To, From, checked(strlen(From) + 1, Room)) - 1;
}
char *__strcpy_chk(char *To, Bytes From, size_t Room) {
  return __stpcpy_chk(To, From, Room), To;
}
char *__stpncpy_chk(char *To, Bytes From, size_t Limit, size_t Room) {
  return stpncpy(To, From, checked(Limit, Room));
}
char *__strncpy_chk(char *To, Bytes From, size_t Limit, size_t Room) {
  return strncpy(To, From, checked(Limit, Room));
}
char *__strncat_chk(char *To, Bytes From, size_t Limit, size_t Room) {
  checked(strlen((Bytes)To) + strnlen(From, Limit) + 1, Room);
  return strncat(To, From, Limit);
}
char *__strcat_chk(char *To, Bytes From, size_t Room) {
  return __strncat_chk(To, From, SIZE_MAX, Room);
}
