// Says what becomes of each of LLVM's intrinsics. The lowerings, the refusals
// and the final check all read this one table.

#ifndef SPIRV_LEGALIZE_KERNEL_INTRINSICS_H
#define SPIRV_LEGALIZE_KERNEL_INTRINSICS_H

#include "Kernel/Profile.h"
#include "llvm/IR/Instruction.h"
#include <optional>

namespace spirv_legalize {

enum class IntrinsicRule {
  /// Goes to the emitter. A vector that SPIR-V lacks is split into lanes first.
  Native,
  /// Goes to the emitter at legal types, and is lowered at all others.
  LoweredIfIllegal,
  Lowered,
  /// Gives a constant or its operand, and does nothing.
  Dropped,
  Refused,
};

/// Without `llvm.` and `experimental.`, which intrinsics lose over time.
llvm::StringRef shortIntrinsicName(llvm::StringRef Name);

/// Takes a short name without types. Empty if the table lacks it.
std::optional<IntrinsicRule> findIntrinsicRule(llvm::StringRef Name);

/// The name in that form, or an empty string if I calls no intrinsic.
llvm::StringRef intrinsicNameOf(const llvm::Instruction &I);

/// Empty if I calls no intrinsic. What the table lacks is refused.
std::optional<IntrinsicRule> ruleOf(const llvm::Instruction &I);

/// Whether the rule is to refuse I, and the user has not asked for an import.
bool isRefusedIntrinsic(const Profile &Target, const llvm::Instruction &I);

/// Whether I calls an intrinsic that treats each lane of a vector alone.
bool worksByLane(const llvm::Instruction &I);

/// Whether I is a masked access of a kind that becomes one access for each
/// lane.
bool isLoweredMaskedAccess(const llvm::Instruction &I);

} // namespace spirv_legalize

#endif
