// The steps that only look: at the input, and at the result.

#ifndef SPIRV_LEGALIZE_CHECK_STEPS_H
#define SPIRV_LEGALIZE_CHECK_STEPS_H

#include "Target/Job.h"

namespace spirv_legalize {

void checkLimits(Job &J);
void warnOfUndefined(Job &J);
void checkHostLayout(Job &J);
void refuseUnsupported(Job &J);
void refuseMissingFeatures(Job &J);
void checkSpirvLimits(Job &J);
void verifyLegal(Job &J);

} // namespace spirv_legalize

#endif
