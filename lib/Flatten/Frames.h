// Turns recursion into a loop over frames in a private array.

#ifndef SPIRV_LEGALIZE_FLATTEN_FRAMES_H
#define SPIRV_LEGALIZE_FLATTEN_FRAMES_H

#include "Kernel/Job.h"
#include "Support/Functions.h"

namespace spirv_legalize {

/// Afterwards no function of the cycle calls another of it.
void lowerToFrames(Job &J, const FunctionSet &Cycle);

} // namespace spirv_legalize

#endif
