// OpenCL has neither function pointers nor a stack of calls. After this stage,
// each call names its callee, and no function reaches itself.

#ifndef SPIRV_LEGALIZE_FLATTEN_STEPS_H
#define SPIRV_LEGALIZE_FLATTEN_STEPS_H

#include "Kernel/Job.h"

namespace spirv_legalize {

void lowerComputedGotos(Job &J);
void lowerIndirectCalls(Job &J);
void lowerRecursion(Job &J);

} // namespace spirv_legalize

#endif
