// What becomes of each of OpenCL's builtins.

#ifndef SPIRV_LEGALIZE_TARGET_BUILTINTABLE_H
#define SPIRV_LEGALIZE_TARGET_BUILTINTABLE_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace spirv_legalize {

enum class BuiltinRule {
  /// Goes to the emitter, if its types are ones that a device has.
  Native,
  /// Never reaches an emitter.
  Lowered,
};

/// Takes a name without its mangling. Empty if that is no builtin.
std::optional<BuiltinRule> findBuiltinRule(llvm::StringRef Name);

/// Whether the translator would take a function of this name for a builtin,
/// which it tells by the first letters alone.
bool startsLikeBuiltin(llvm::StringRef Name);

} // namespace spirv_legalize

#endif
