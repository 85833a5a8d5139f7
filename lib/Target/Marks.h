// Metadata by which a second run knows the work of the first.

#ifndef SPIRV_LEGALIZE_TARGET_MARKS_H
#define SPIRV_LEGALIZE_TARGET_MARKS_H

#include "llvm/ADT/StringRef.h"

namespace spirv_legalize {

/// On a freeze that only hides a loop counter.
constexpr llvm::StringLiteral CounterMark = "legalize.counter";

/// On the branch to the loop that steers pocl's choice of a compiler.
constexpr llvm::StringLiteral DecoyMark = "legalize.decoy";

} // namespace spirv_legalize

#endif
