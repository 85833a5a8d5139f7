// What the binary must agree with. It is noted before an emitter changes the
// module.

#ifndef SPIRV_LEGALIZE_EMIT_EXPECTATIONS_H
#define SPIRV_LEGALIZE_EMIT_EXPECTATIONS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

struct Expectations {
  /// Call it on the input.
  void noteSymbols(const llvm::Module &M);
  /// Call it on the legal module.
  void noteCalls(llvm::Module &M);

  llvm::StringSet<> Symbols;
  /// For each declaration, a function that calls it.
  llvm::StringMap<std::string> Callers;
  unsigned Atomics = 0;
};

} // namespace spirv_legalize

#endif
