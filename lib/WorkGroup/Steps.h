// The work-group stage lowers what concerns several work-items at once: traps
// beside barriers, collectives, and local memory.

#ifndef SPIRV_LEGALIZE_WORKGROUP_STEPS_H
#define SPIRV_LEGALIZE_WORKGROUP_STEPS_H

#include "Kernel/Job.h"

namespace spirv_legalize {

void lowerGroupOperations(Job &J);
void lowerAsyncCopies(Job &J);
void lowerTraps(Job &J);
void lowerLocalInitializers(Job &J);

} // namespace spirv_legalize

#endif
