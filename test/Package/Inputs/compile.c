/* Compiles standard input to standard output, through the C library. */

#include <spirv-legalize/spirv-legalize.h>
#include <stdio.h>

int main(void) {
  static char Input[1 << 16];
  size_t Size = fread(Input, 1, sizeof(Input), stdin);
  spvl_result *Result = spvl_compile(Input, Size, NULL, NULL, 0);
  fwrite(spvl_result_data(Result), 1, spvl_result_size(Result), stdout);
  return spvl_result_status(Result);
}
