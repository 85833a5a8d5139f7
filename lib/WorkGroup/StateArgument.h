// Under `--failures=state`, a kernel that can fail gets a buffer as its last
// argument, and records its first failure there. docs/abi.md has the format.

#ifndef SPIRV_LEGALIZE_WORKGROUP_STATEARGUMENT_H
#define SPIRV_LEGALIZE_WORKGROUP_STATEARGUMENT_H

#include "WorkGroup/FailureReports.h"

namespace spirv_legalize {

/// Returns the kernel that takes the place of the given one.
llvm::Function *addStateArgument(Job &J, llvm::Function &Kernel);

/// B inserts before an instruction of such a kernel.
void recordFailure(const Job &J, llvm::IRBuilderBase &B, llvm::Value *Number);

/// Adds the constant from which a host learns about the argument.
void describeState(Job &J, llvm::ArrayRef<llvm::Function *> Kernels,
                   const SiteTable &Sites);

} // namespace spirv_legalize

#endif
