// The names of Builtins.def, with its braces expanded. Only the code that reads
// and writes the names of builtins includes this.

#ifndef SPIRV_LEGALIZE_KERNEL_BUILTINTABLE_H
#define SPIRV_LEGALIZE_KERNEL_BUILTINTABLE_H

#include "Kernel/Builtins.h"

namespace spirv_legalize {

constexpr llvm::StringLiteral SpirvPrefix = "__spirv_";

struct BuiltinSpelling {
  /// SPIR-V's names start with `$`.
  std::string Name;
  llvm::StringRef Signatures;
  BuiltinInfo Info;
  /// The signs that the table gives, where the mangling does not tell them.
  std::string Signs;
  /// The number in a name such as `vload_half4`, or else 1.
  unsigned Lanes = 1;
};

/// In the order of the table.
llvm::ArrayRef<BuiltinSpelling> builtinSpellings();

/// Null if no builtin has exactly this name.
const BuiltinSpelling *findSpelling(llvm::StringRef Name);

/// Reads `_sat` and a rounding mode such as `_rtz` from the end of a name.
void readSuffixes(llvm::StringRef Name, BuiltinInfo &Info);

/// Splits `_Z3maxjj` into `max` and `jj`. Any other name is the first part.
std::pair<llvm::StringRef, llvm::StringRef> splitMangling(llvm::StringRef Name);

} // namespace spirv_legalize

#endif
