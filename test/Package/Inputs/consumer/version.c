#include <spirv-legalize/spirv-legalize.h>

int main(void) { return !*spvl_version(); }
