// The memory stage gives each pointer and each variable an address space that
// OpenCL has.

#ifndef SPIRV_LEGALIZE_MEMORY_STEPS_H
#define SPIRV_LEGALIZE_MEMORY_STEPS_H

#include "Kernel/Job.h"

namespace spirv_legalize {

void promotePointers(Job &J);
void foldTableLoads(Job &J);
void lowerThreadLocals(Job &J);
void lowerDynamicLocalMemory(Job &J);
void provideHeaps(Job &J);
void lowerBuiltinVariables(Job &J);
void lowerAddressInitializers(Job &J);
void lowerAddressSpaces(Job &J);
void lowerToWindows(Job &J);
void expandWindowCasts(Job &J);
void lowerGlobals(Job &J);

} // namespace spirv_legalize

#endif
