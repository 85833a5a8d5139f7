// `strtok`, whose place in the text is each work-item's own.

#include <string.h>

char *strtok(char *Text, const char *Separators) {
  static _Thread_local char *Rest;
  return strtok_r(Text, Separators, &Rest);
}
