// Compiles the pass's output for this machine.

#ifndef SPIRV_LEGALIZE_TEST_EXHAUSTIVE_HOST_H
#define SPIRV_LEGALIZE_TEST_EXHAUSTIVE_HOST_H

#include "llvm/ExecutionEngine/Orc/LLJIT.h"

namespace exhaust {

/// Runs no optimizer, which could mend the code or hide a fault in it.
llvm::Expected<std::unique_ptr<llvm::orc::LLJIT>>
compileForHost(std::unique_ptr<llvm::Module> M,
               std::unique_ptr<llvm::LLVMContext> Context);

} // namespace exhaust

#endif
