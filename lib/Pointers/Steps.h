// The steps that give each pointer an address space that OpenCL has.

#ifndef SPIRV_LEGALIZE_POINTERS_STEPS_H
#define SPIRV_LEGALIZE_POINTERS_STEPS_H

#include "Target/Job.h"

namespace spirv_legalize {

void promotePointers(Job &J);
void lowerRelativeTables(Job &J);
void foldTableLoads(Job &J);
void lowerAddressInitializers(Job &J);
void lowerAddressSpaces(Job &J);

} // namespace spirv_legalize

#endif
