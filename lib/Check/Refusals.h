// Finds what no step can lower.

#ifndef SPIRV_LEGALIZE_CHECK_REFUSALS_H
#define SPIRV_LEGALIZE_CHECK_REFUSALS_H

#include "Target/Job.h"

namespace spirv_legalize {

/// Each reports every problem that it finds.
void checkInstruction(const Job &J, llvm::Instruction &I, Diagnostics &Diags);
void checkFunctionHead(const Job &J, llvm::Function &F, Diagnostics &Diags);
void checkVariable(const Job &J, llvm::GlobalVariable &Variable,
                   Diagnostics &Diags);

} // namespace spirv_legalize

#endif
