// <ctype.h> in the C locale. glibc's header reads three tables, whose indices
// go from -128 to 255. musl's tables differ from those above 127.

#include <stdint.h>

// The bits are part of glibc's ABI.
enum {
  Blank = 1,
  Control = 2,
  Punctuation = 4,
  Alphanumeric = 8,
  Upper = 0x100,
  Lower = 0x200,
  Letter = 0x400,
  Digit = 0x800,
  HexDigit = 0x1000,
  Space = 0x2000,
  Printable = 0x4000,
  Graphic = 0x8000
};

// clang-format off
#define IN(C, First, Last) ((unsigned)(C) - (First) <= (unsigned)(Last) - (First))
#define CLASSES(C) ( \
  (IN(C, 'A', 'Z')   ? Upper | Letter | Alphanumeric \
   : IN(C, 'a', 'z') ? Lower | Letter | Alphanumeric \
   : IN(C, '0', '9') ? Digit | HexDigit | Alphanumeric \
   : IN(C, '!', '~') ? Punctuation : 0) | \
  (IN((C) | 32, 'a', 'f') ? HexDigit : 0) | \
  (IN(C, '!', '~') ? Graphic : 0) | (IN(C, ' ', '~') ? Printable : 0) | \
  (IN(C, 0, 31) || (C) == 127 ? Control : 0) | \
  (IN(C, '\t', '\r') || (C) == ' ' ? Space : 0) | \
  ((C) == '\t' || (C) == ' ' ? Blank : 0))
#define AS_BYTE(C) (IN(C, -128, -2) ? (C) + 256 : (C))
#define LOWER(C) (IN(C, 'A', 'Z') ? (C) + 32 : AS_BYTE(C))
#define UPPER(C) (IN(C, 'a', 'z') ? (C) - 32 : AS_BYTE(C))

#define TIMES_4(F, C) F(C), F((C) + 1), F((C) + 2), F((C) + 3)
#define TIMES_16(F, C) \
  TIMES_4(F, C), TIMES_4(F, (C) + 4), TIMES_4(F, (C) + 8), TIMES_4(F, (C) + 12)
#define TIMES_64(F, C) TIMES_16(F, C), TIMES_16(F, (C) + 16), \
  TIMES_16(F, (C) + 32), TIMES_16(F, (C) + 48)
#define TABLE(Name, T, F) \
  const T *const *Name(void) { \
    static const T Table[] = {TIMES_64(F, -128), TIMES_64(F, -64), \
      TIMES_64(F, 0), TIMES_64(F, 64), TIMES_64(F, 128), TIMES_64(F, 192)}; \
    static const T *const Middle = Table + 128; \
    return &Middle; \
  }
#define TEST(Name, Class) int Name(int C) { return CLASSES(C) & (Class); }

TABLE(__ctype_b_loc, uint16_t, CLASSES)
TABLE(__ctype_tolower_loc, int32_t, LOWER)
TABLE(__ctype_toupper_loc, int32_t, UPPER)
TEST(isalnum, Alphanumeric) TEST(isalpha, Letter) TEST(isblank, Blank)
TEST(iscntrl, Control) TEST(isdigit, Digit) TEST(isgraph, Graphic)
TEST(islower, Lower) TEST(isprint, Printable) TEST(ispunct, Punctuation)
TEST(isspace, Space) TEST(isupper, Upper) TEST(isxdigit, HexDigit)

int tolower(int C) { return LOWER(C); }
int toupper(int C) { return UPPER(C); }
int isascii(int C) { return IN(C, 0, 127); }
int toascii(int C) { return C & 127; }
// clang-format on
