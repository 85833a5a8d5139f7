// The steps, their order and their names.

#ifndef SPIRV_LEGALIZE_PIPELINE_H
#define SPIRV_LEGALIZE_PIPELINE_H

#include "Target/Job.h"

namespace spirv_legalize {

struct Step {
  /// What follows `spirv-legalize-` in the name of its pass.
  llvm::StringLiteral Name;
  void (*Run)(Job &);
};

/// Some steps come more than once.
llvm::ArrayRef<Step> pipeline();

/// Stops after the first step that reports an error.
void runSteps(Job &J, llvm::ArrayRef<Step> Steps);

} // namespace spirv_legalize

#endif
