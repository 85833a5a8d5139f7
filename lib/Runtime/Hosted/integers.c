// `strtol` and its kin. Those of musl read through a FILE, which would need
// generic pointers, and they set `errno` where glibc's do not.

#include <ctype.h>
#include <errno.h>
#include <limits.h>

enum { Signed = 1, TakesBinaryPrefix = 2 };

static unsigned digitOf(unsigned char Letter) {
  return isdigit(Letter)   ? Letter - '0'
         : isalpha(Letter) ? (Letter | 32) - 'a' + 10
                           : 36;
}

static int hasPrefix(const char *Text, char Letter, unsigned Base) {
  return Text[0] == '0' && (Text[1] | 32) == Letter && digitOf(Text[2]) < Base;
}

static unsigned long parse(const char *Text, char **End, unsigned Base,
                           int Flags) {
  if (Base == 1 || Base > 36)
    return errno = EINVAL, 0;
  const char *At = Text;
  while (isspace((unsigned char)*At))
    ++At;
  int IsNegative = *At == '-';
  At += *At == '-' || *At == '+';
  if ((!Base || Base == 16) && hasPrefix(At, 'x', 16))
    Base = 16, At += 2;
  else if (Flags & TakesBinaryPrefix && (!Base || Base == 2) &&
           hasPrefix(At, 'b', 2))
    Base = 2, At += 2;
  else if (!Base)
    Base = *At == '0' ? 8 : 10;

  unsigned long Limit =
      Flags & Signed ? LONG_MAX + (unsigned long)IsNegative : ULONG_MAX;
  unsigned long Magnitude = 0;
  int Overflows = 0;
  for (; digitOf(*At) < Base; Text = ++At) {
    Overflows |= __builtin_mul_overflow(Magnitude, Base, &Magnitude);
    Overflows |= __builtin_add_overflow(Magnitude, digitOf(*At), &Magnitude);
  }
  if (End)
    *End = (char *)Text;
  if (Overflows || Magnitude > Limit)
    return errno = ERANGE, Limit;
  return IsNegative ? -Magnitude : Magnitude;
}

// clang-format off
#define PARSER(Name, Flags) \
  long Name(const char *Text, char **End, int Base) { \
    return (long)parse(Text, End, Base, Flags); \
  } \
  long __isoc23_##Name(const char *Text, char **End, int Base) { \
    return (long)parse(Text, End, Base, (Flags) | TakesBinaryPrefix); \
  }

PARSER(strtol, Signed) PARSER(strtoll, Signed) PARSER(strtoimax, Signed)
PARSER(strtoul, 0) PARSER(strtoull, 0) PARSER(strtoumax, 0)

int atoi(const char *Text) { return (int)strtol(Text, 0, 10); }
long atol(const char *Text) { return strtol(Text, 0, 10); }
long atoll(const char *Text) { return strtol(Text, 0, 10); }
// clang-format on
