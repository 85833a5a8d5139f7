// The steps, their order and their names.

#ifndef SPIRV_LEGALIZE_PIPELINE_H
#define SPIRV_LEGALIZE_PIPELINE_H

#include "Kernel/Job.h"

namespace spirv_legalize {

struct Step {
  /// What follows `spirv-legalize-` in the name of its pass.
  llvm::StringRef Name;
  void (*Run)(Job &);
  /// A workaround runs only if the profile suffers from its fault.
  std::optional<Fault> Avoids = std::nullopt;
  bool GoesOnAfterError = false;
};

/// Some steps come more than once.
llvm::ArrayRef<Step> pipeline();

/// The step that `spirv-legalize-NAME` runs; null if there is no such pass.
const Step *stepNamed(llvm::StringRef Name);

/// Runs one step of pipeline(), unless an earlier error stands in its way.
void runStep(Job &J, const Step &Next);

} // namespace spirv_legalize

#endif
