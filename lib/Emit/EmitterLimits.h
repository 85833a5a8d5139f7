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

/// What is whole only in the translator. The back end takes some of its forms,
/// and so gets to try.
std::optional<Problem> findLimitOfBackend(llvm::Module &M, const Options &Opts);
/// What the translator is certain to fail on.
std::optional<Problem> findLimitOfTranslator(llvm::Module &M);

/// A builtin, a type or a decoration of an extension, whose rules only the
/// emitters know.
std::optional<Problem> findUncheckedConstruct(llvm::Module &M);

} // namespace spirv_legalize

#endif
