// Parses a printf format into its conversions.

#ifndef SPIRV_LEGALIZE_KERNEL_PRINTFFORMAT_H
#define SPIRV_LEGALIZE_KERNEL_PRINTFFORMAT_H

#include "llvm/IR/Instructions.h"

namespace spirv_legalize {

/// Each text is a part of the format.
struct Conversion {
  /// From the `%` to the letter.
  llvm::StringRef Whole;
  llvm::StringRef Flags;
  /// Digits, `*`, or nothing. The precision starts with its dot.
  llvm::StringRef Width, Precision;
  /// The vector size and the length, as in `v4hl`.
  llvm::StringRef Length;
  /// The first of its arguments, which is that of a `*` if it has one.
  unsigned FirstArgument;

  char letter() const { return Whole.back(); }
  bool hasStar() const { return Whole.contains('*'); }
  unsigned precisionArgument() const { return FirstArgument + (Width == "*"); }
  unsigned valueArgument() const {
    return precisionArgument() + (Precision == ".*");
  }
};

/// The string that Pointer leads to, if that is a constant.
std::optional<llvm::StringRef> literalAt(const llvm::Value *Pointer);

/// Those that take an argument, as far as the call has arguments for them.
/// Empty unless the format is a literal.
llvm::SmallVector<Conversion> conversionsOf(const llvm::CallInst &Printf);

} // namespace spirv_legalize

#endif
