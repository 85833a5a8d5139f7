// The steps that only look. Some refuse what the user wrote and no step can
// lower. The others check that each stage has kept its contract.

#ifndef SPIRV_LEGALIZE_VERIFY_STEPS_H
#define SPIRV_LEGALIZE_VERIFY_STEPS_H

#include "Kernel/Job.h"

namespace spirv_legalize {

void checkLimits(Job &J);
void refuseUnsupported(Job &J);
void refuseMissingFeatures(Job &J);
void checkSpirvLimits(Job &J);
void verifyImported(Job &J);
void verifyFlattened(Job &J);
void verifyWorkGroups(Job &J);
void verifyLegalized(Job &J);
void verifyMemory(Job &J);
void verifyEmittable(Job &J);

} // namespace spirv_legalize

#endif
