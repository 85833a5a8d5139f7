// Finds early what the steps for pointers would refuse, so that the message
// stands with the others and quotes the user's instruction.

#ifndef SPIRV_LEGALIZE_CHECK_POINTERREFUSALS_H
#define SPIRV_LEGALIZE_CHECK_POINTERREFUSALS_H

#include "Check/TypeRefusals.h"
#include "Target/Job.h"

namespace spirv_legalize {

Verdict refusalOfPointerUse(const Job &J, llvm::Instruction &I);

// The steps give the same reasons for what shows only after the type rewrite.
Refusal constantSpaceCast();
Refusal globalPassedAsPrivate();
Refusal variableFormat();
Refusal computedAddress();

} // namespace spirv_legalize

#endif
