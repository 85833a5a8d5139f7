// Reads the original IR and finds its kernel.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_INPUT_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_INPUT_H

#include "Launch/Result.h"
#include "llvm/IR/Module.h"

namespace spirv_run {

/// The module is verified, and has a data layout.
Result<std::unique_ptr<llvm::Module>> readModule(const std::string &Path,
                                                 llvm::LLVMContext &Context);

/// An empty name picks the only kernel.
Result<const llvm::Function *> findKernel(const llvm::Module &M,
                                          const std::string &Name);

} // namespace spirv_run

#endif
