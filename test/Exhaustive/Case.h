// One function under test: an operation, and what the pass can know of its
// operands.

#ifndef SPIRV_LEGALIZE_TEST_EXHAUSTIVE_CASE_H
#define SPIRV_LEGALIZE_TEST_EXHAUSTIVE_CASE_H

#include "Operations.h"

namespace exhaust {

/// An operand is a constant, or else the extension of Bits bits in memory.
struct Source {
  unsigned Bits = 0;
  bool Signed = false;
  std::optional<llvm::APInt> Fixed = std::nullopt;
};

struct Case {
  Operation Op;
  llvm::SmallVector<Source, 3> Sources;
  /// Whether it runs in a loop in which only the first operand is read anew.
  bool InLoop = false;

  explicit Case(Operation Given);
  Case with(unsigned Index, Source Changed) const;
  Case withConstant(unsigned Index, const llvm::APInt &Value) const {
    return with(Index, {0, false, Value});
  }
  Case inLoop() const;

  std::string name() const;
  /// Adds `void name(ptr result, ptr operand0, ptr operand1, ptr operand2)`.
  /// It reads whole limbs, so the padding holds whatever the memory does.
  void define(llvm::Module &M, unsigned LimbBits) const;
};

} // namespace exhaust

#endif
