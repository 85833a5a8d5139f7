// `to_global`, `to_local` and `to_private` give null for a pointer that leads
// elsewhere. On a CPU all memory is alike, so pocl and Intel's CPU runtime
// never give null, and Mesa lacks these functions.

#ifndef SPIRV_LEGALIZE_MEMORY_SPACEQUERIES_H
#define SPIRV_LEGALIZE_MEMORY_SPACEQUERIES_H

#include "Kernel/Job.h"

namespace spirv_legalize {

/// Whether I calls one of them, in clang's spelling or in SPIR-V's.
bool isSpaceQuery(const llvm::Instruction &I);

/// Call it when the argument has the narrowest address space that is known.
void answerSpaceQuery(Job &J, llvm::CallInst &Query);

} // namespace spirv_legalize

#endif
