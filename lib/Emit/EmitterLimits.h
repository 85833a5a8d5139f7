// Finds the constructs that the passes hand to an emitter as they are, although
// it may fail on them. Such a failure is a refusal of that construct, and no
// bug of ours.

#ifndef SPIRV_LEGALIZE_EMIT_EMITTERLIMITS_H
#define SPIRV_LEGALIZE_EMIT_EMITTERLIMITS_H

#include "Support/Problem.h"
#include "spirv-legalize/Options.h"
#include "llvm/IR/Module.h"
#include <optional>

namespace spirv_legalize {

struct EmitterLimit {
  Problem Refusal;
  /// Otherwise the emitter takes some forms, and gets to try.
  bool IsCertain = false;
};

/// What is whole only in the translator.
std::optional<EmitterLimit> findLimitOfBackend(llvm::Module &M,
                                               const Options &Opts);
std::optional<EmitterLimit> findLimitOfTranslator(llvm::Module &M);

/// A builtin, a type or a decoration of an extension, whose rules only the
/// emitters know.
std::optional<EmitterLimit> findUncheckedConstruct(llvm::Module &M);

} // namespace spirv_legalize

#endif
