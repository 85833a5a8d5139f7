// LLVM's optimizer turns some calls of `printf` into these.

int printf(const char *Format, ...);

int puts(const char *Text) { return printf("%s\n", Text); }
int putchar(int Letter) { return printf("%c", Letter), (unsigned char)Letter; }
