// `sscanf` and `strtod`, around musl's scanners. They read from a FILE, whose
// buffer here is the whole text.

#include "Legalizer.h"
#include <errno.h>
#include <stdio_impl.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/// It would bring a heap into each module that calls `sscanf`.
static void *refuseAllocation(void) { legalizeFail("%m in a format"); }

/// The C locale has only ASCII.
static size_t widen(wchar_t *Wide, const char *Byte) {
  return *Byte & 128 ? (errno = EILSEQ, (size_t)-1) : (*Wide = *Byte, 1);
}

#undef FLOCK
#undef FUNLOCK
#define FLOCK(File)
#define FUNLOCK(File)
#define __uflow(File) EOF
#define __toread(File) 0
#define malloc(Size) refuseAllocation()
#define realloc(Old, Size) refuseAllocation()
#define free(Block)
#define mbrtowc(Wide, Byte, Size, State) widen(Wide, Byte)
#define mbsinit(State) 1
#undef weak_alias
#define weak_alias(Old, New)
#define vfscanf __scan_text

// NOLINTBEGIN(bugprone-suspicious-include)
#include <internal/floatscan.c>
#include <internal/intscan.c>
#include <internal/shgetc.c>
#include <stdio/vfscanf.c>
// NOLINTEND(bugprone-suspicious-include)

enum { Float, Double, LongDouble };

static long double parse(const char *Text, char **End, int Precision) {
  FILE In;
  // The scanner stops at the null byte, so the text needs no end.
  In.buf = In.rpos = (unsigned char *)Text;
  In.rend = In.rpos + INT_MAX;
  shlim(&In, 0);
  int Before = errno;
  long double Number = __floatscan(&In, Precision, 1);
  off_t Length = shcnt(&In);
  // glibc does not count a text without a number as an error.
  if (!Length)
    errno = Before;
  if (End)
    *End = (char *)Text + Length;
  return Number;
}

float strtof(const char *Text, char **End) {
  return (float)parse(Text, End, Float);
}
double strtod(const char *Text, char **End) {
  return (double)parse(Text, End, Double);
}
long double strtold(const char *Text, char **End) {
  return parse(Text, End, LongDouble);
}

int vsscanf(const char *Text, const char *Format, va_list Arguments) {
  FILE In;
  In.buf = In.rpos = (unsigned char *)Text;
  In.rend = In.rpos + strlen(Text);
  return __scan_text(&In, Format, Arguments);
}

// glibc's header gives each standard a name of its own.
#define SCANNERS(Prefix)                                                       \
  int Prefix##sscanf(const char *Text, const char *Format, ...) {              \
    va_list Arguments;                                                         \
    va_start(Arguments, Format);                                               \
    int Count = vsscanf(Text, Format, Arguments);                              \
    va_end(Arguments);                                                         \
    return Count;                                                              \
  }

SCANNERS()
SCANNERS(__isoc99_)
SCANNERS(__isoc23_)

int __isoc99_vsscanf(const char *Text, const char *Format, va_list Arguments) {
  return vsscanf(Text, Format, Arguments);
}
int __isoc23_vsscanf(const char *Text, const char *Format, va_list Arguments) {
  return vsscanf(Text, Format, Arguments);
}
