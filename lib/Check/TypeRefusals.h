// Finds the types that cannot be lowered, in time that does not grow with their
// size.

#ifndef SPIRV_LEGALIZE_CHECK_TYPE_REFUSALS_H
#define SPIRV_LEGALIZE_CHECK_TYPE_REFUSALS_H

#include "Support/Diagnostics.h"
#include "Target/Job.h"

namespace spirv_legalize {

enum class Role {
  /// A value in registers.
  Value,
  /// A variable.
  Object,
  /// What only gives offsets.
  Layout,
};

std::optional<Refusal> refusalOfType(llvm::Type *Ty, Role As,
                                     uint64_t Count = 1);

} // namespace spirv_legalize

#endif
