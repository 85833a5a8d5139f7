// `snprintf` and its kin, around musl's formatter. That writes to a FILE, which
// here is only the place and the end of the text. So no call goes through a
// pointer, which could make a false cycle with a function of the user's.

#include "Legalizer.h"
#include <errno.h>
#include <stdio_impl.h>
#include <stdlib.h>
#include <string.h>

static size_t append(const unsigned char *Text, size_t Size, FILE *Out) {
  for (size_t At = 0; At < Size && Out->wpos != Out->wend; ++At)
    *Out->wpos++ = Text[At];
  return Size;
}

static char *describeError(void) { legalizeFail("%m in a format"); }

/// The C locale has only ASCII.
static int narrow(char *Byte, wchar_t Wide) {
  return Wide & ~127 ? (errno = EILSEQ, -1) : (*Byte = (char)Wide, 1);
}

#define __fwritex append
#define strerror(Number) describeError()
#define wctomb narrow
#define vfprintf __unused_vfprintf
#include <stdio/vfprintf.c> // NOLINT(bugprone-suspicious-include)

int vsnprintf(char *To, size_t Room, const char *Format, va_list Given) {
  int Types[NL_ARGMAX + 1] = {0}, Length = 0;
  union arg Numbered[NL_ARGMAX + 1];
  size_t Limit = Room > INT_MAX ? INT_MAX : Room - !!Room;
  FILE Out;
  Out.flags = 0;
  Out.wpos = (unsigned char *)To;
  Out.wend = Out.wpos + Limit;
  va_list Arguments;
  va_copy(Arguments, Given);
  // The first pass only fetches the arguments that the format numbers.
  for (int Pass = 0; Pass < 2 && Length >= 0; ++Pass)
    Length =
        printf_core(Pass ? &Out : NULL, Format, &Arguments, Numbered, Types);
  va_end(Arguments);
  if (Room)
    *Out.wpos = 0;
  return Length;
}

int vsprintf(char *To, const char *Format, va_list Arguments) {
  return vsnprintf(To, SIZE_MAX, Format, Arguments);
}

int vasprintf(char **Result, const char *Format, va_list Arguments) {
  int Length = vsnprintf(NULL, 0, Format, Arguments);
  if (Length < 0 || !(*Result = malloc((size_t)Length + 1)))
    return -1;
  return vsprintf(*Result, Format, Arguments);
}

int __vsnprintf_chk(char *To, size_t Size, int Level, size_t Room,
                    const char *Format, va_list Arguments) {
  (void)Level;
  return vsnprintf(To, checked(Size, Room), Format, Arguments);
}

int __vsprintf_chk(char *To, int Level, size_t Room, const char *Format,
                   va_list Arguments) {
  (void)Level;
  int Length = vsnprintf(To, Room, Format, Arguments);
  checked((size_t)Length + 1, Room);
  return Length;
}

#define FORWARD(Function, ...)                                                 \
  va_list Arguments;                                                           \
  va_start(Arguments, Format);                                                 \
  int Length = Function(__VA_ARGS__, Format, Arguments);                       \
  va_end(Arguments);                                                           \
  return Length

int snprintf(char *To, size_t Room, const char *Format, ...) {
  FORWARD(vsnprintf, To, Room);
}
int sprintf(char *To, const char *Format, ...) { FORWARD(vsprintf, To); }
int asprintf(char **Result, const char *Format, ...) {
  FORWARD(vasprintf, Result);
}
int __snprintf_chk(char *To, size_t Size, int Level, size_t Room,
                   const char *Format, ...) {
  FORWARD(__vsnprintf_chk, To, Size, Level, Room);
}
int __sprintf_chk(char *To, int Level, size_t Room, const char *Format, ...) {
  FORWARD(__vsprintf_chk, To, Level, Room);
}
