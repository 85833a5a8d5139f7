// Finds what no step can lower.

#ifndef SPIRV_LEGALIZE_VERIFY_REFUSALS_H
#define SPIRV_LEGALIZE_VERIFY_REFUSALS_H

#include "Kernel/Job.h"
#include "Verify/TypeRefusals.h"

namespace spirv_legalize {

/// Takes time that does not grow with the types.
Verdict refusalOfTypes(const Job &J, llvm::Instruction &I);
Verdict refusalOfInstruction(const Job &J, llvm::Instruction &I);
Verdict refusalOfSignature(llvm::Function &F);
Verdict refusalOfGlobal(const Job &J, llvm::GlobalVariable &Global);

} // namespace spirv_legalize

#endif
