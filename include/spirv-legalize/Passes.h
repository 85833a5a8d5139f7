// The C++ API: the pipeline as a pass of LLVM's pass manager.

#ifndef SPIRV_LEGALIZE_PASSES_H
#define SPIRV_LEGALIZE_PASSES_H

#include "spirv-legalize/Options.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace spirv_legalize {

/// Adds the whole pipeline. It must run last: LLVM's optimizations make illegal
/// widths again. A module of another target is left alone. Refusals and
/// warnings go to the context's diagnostic handler.
void addLegalizePipeline(llvm::ModulePassManager &Manager,
                         const Options &Opts = {});

/// Lets pipeline text name `spirv-legalize` and each of its steps.
void registerPassNames(llvm::PassBuilder &Builder);

} // namespace spirv_legalize

#endif
