// Some constructs are whole only in the translator. The back end takes a few of
// their forms, and fails on the others.

#ifndef SPIRV_LEGALIZE_EMIT_BACKENDLIMITS_H
#define SPIRV_LEGALIZE_EMIT_BACKENDLIMITS_H

#include "spirv-legalize/Options.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

struct TranslatorConstruct {
  const llvm::Instruction *At;
  /// For example "a pointer to a function".
  llvm::StringRef What;
};

std::optional<TranslatorConstruct> findTranslatorConstruct(llvm::Module &M,
                                                           const Options &Opts);

} // namespace spirv_legalize

#endif
