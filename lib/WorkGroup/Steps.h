// The steps that concern several work-items at once.

#ifndef SPIRV_LEGALIZE_WORKGROUP_STEPS_H
#define SPIRV_LEGALIZE_WORKGROUP_STEPS_H

#include "Target/Job.h"

namespace spirv_legalize {

void lowerGroupOperations(Job &J);
void lowerAsyncCopies(Job &J);
void lowerTraps(Job &J);
void lowerLocalInitializers(Job &J);

/// Whether lowerGroupOperations takes this builtin at any type.
bool isLoweredSubGroupCall(const llvm::CallInst &Call);

} // namespace spirv_legalize

#endif
