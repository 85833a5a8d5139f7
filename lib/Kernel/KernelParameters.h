// Adds a parameter to a kernel.

#ifndef SPIRV_LEGALIZE_KERNEL_KERNELPARAMETERS_H
#define SPIRV_LEGALIZE_KERNEL_KERNELPARAMETERS_H

#include "Kernel/Job.h"

namespace spirv_legalize {

/// Returns the kernel that takes the place of the given one. Its last parameter
/// is a pointer into Space, whose type in OpenCL C is TypeName. Nothing may
/// call the kernel.
llvm::Function &appendKernelParameter(Job &J, llvm::Function &Kernel,
                                      unsigned Space, llvm::StringRef Name,
                                      llvm::StringRef TypeName);

} // namespace spirv_legalize

#endif
