// Finds the types that cannot be lowered, in time that does not grow with their
// size.

#ifndef SPIRV_LEGALIZE_VERIFY_TYPEREFUSALS_H
#define SPIRV_LEGALIZE_VERIFY_TYPEREFUSALS_H

#include "Kernel/Job.h"
#include "Support/Diagnostics.h"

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
