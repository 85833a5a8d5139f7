// What holds after each phase. Builds with assertions check it.

#ifndef SPIRV_LEGALIZE_CHECK_CONTRACTS_H
#define SPIRV_LEGALIZE_CHECK_CONTRACTS_H

#include "Target/Job.h"

namespace spirv_legalize {

enum class Phase {
  Limits,
  Prepare,
  Refuse,
  WorkGroup,
  Lower,
  Rewrite,
  Workarounds,
  Verify
};

/// Something that the phase should not have left, or null.
const llvm::Value *findBrokenContract(const Job &J, Phase Finished);

} // namespace spirv_legalize

#endif
