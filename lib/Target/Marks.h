// Metadata by which a second run knows the work of the first.

#ifndef SPIRV_LEGALIZE_TARGET_MARKS_H
#define SPIRV_LEGALIZE_TARGET_MARKS_H

#include "llvm/ADT/StringRef.h"

namespace spirv_legalize {

/// On a freeze that only hides a loop counter.
constexpr llvm::StringLiteral CounterMark = "legalize.counter";

/// On a branch, a barrier or a load that is only there to steer pocl's
/// compiler.
constexpr llvm::StringLiteral DecoyMark = "legalize.decoy";

/// On a query of an image's channel type whose users have OpenCL's number.
constexpr llvm::StringLiteral ChannelTypeMark = "legalize.channel-type";

/// On a module whose pointers to constant memory must all become global ones,
/// until they have.
constexpr llvm::StringLiteral GlobalConstantsMark = "legalize.global-constants";

} // namespace spirv_legalize

#endif
