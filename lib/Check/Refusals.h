// Finds what no step can lower.

#ifndef SPIRV_LEGALIZE_CHECK_REFUSALS_H
#define SPIRV_LEGALIZE_CHECK_REFUSALS_H

#include "Check/TypeRefusals.h"
#include "Target/Job.h"

namespace spirv_legalize {

/// Takes time that does not grow with the types.
Verdict refusalOfTypes(const Job &J, llvm::Instruction &I);
Verdict refusalOfInstruction(const Job &J, llvm::Instruction &I);
Verdict refusalOfSignature(llvm::Function &F);
Verdict refusalOfGlobal(const Job &J, llvm::GlobalVariable &Global);

} // namespace spirv_legalize

#endif
