// Records the imports, exports and atomics of a module before an emitter
// modifies it, so that the binary can be compared with them.

#ifndef SPIRV_LEGALIZE_EMIT_EXPECTATIONS_H
#define SPIRV_LEGALIZE_EMIT_EXPECTATIONS_H

#include "spirv-legalize/Options.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

struct Expectations {
  /// Call it on the input.
  void noteSymbols(const llvm::Module &M);
  /// Call it on the legal module.
  void noteCalls(llvm::Module &M, const Options &Opts);

  llvm::StringSet<> Symbols;
  /// The builtins that the emitter must not leave as imports.
  llvm::StringSet<> Builtins;
  /// For each declaration, a function that calls it.
  llvm::StringMap<std::string> Callers;
  unsigned Atomics = 0;
  /// A function whose float division or square root must be correctly rounded.
  std::string ExactDivider;
  /// Why Mesa cannot run the module. Empty if it can.
  std::string BeyondMesa;
  /// A line for each argument of each kernel.
  std::string Arguments;
};

} // namespace spirv_legalize

#endif
