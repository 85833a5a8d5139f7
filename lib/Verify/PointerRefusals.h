// Finds early what the steps for pointers would refuse, so that the message
// stands with the others and quotes the user's instruction.

#ifndef SPIRV_LEGALIZE_VERIFY_POINTERREFUSALS_H
#define SPIRV_LEGALIZE_VERIFY_POINTERREFUSALS_H

#include "Kernel/Job.h"
#include "Verify/TypeRefusals.h"

namespace spirv_legalize {

Verdict refusalOfPointerUse(const Job &J, llvm::Instruction &I);

} // namespace spirv_legalize

#endif
