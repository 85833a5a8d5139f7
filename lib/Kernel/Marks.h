// This metadata lets a second run of the passes recognize the work of the
// first.

#ifndef SPIRV_LEGALIZE_KERNEL_MARKS_H
#define SPIRV_LEGALIZE_KERNEL_MARKS_H

#include "llvm/ADT/StringRef.h"

namespace spirv_legalize {

/// On a freeze that only hides its operand from llc's optimizations.
constexpr llvm::StringLiteral OpaqueMark = "legalize.opaque";

/// On a branch, a barrier or a load that is only there to steer pocl's
/// compiler.
constexpr llvm::StringLiteral DecoyMark = "legalize.decoy";

/// On a function whose items visit barriers or collectives in lockstep.
constexpr llvm::StringLiteral LockstepMark = "legalize.lockstep";

/// On a cast, a load or a store of a pointer whose null is encoded already.
constexpr llvm::StringLiteral EncodedMark = "legalize.encoded";

/// On a cast between a pointer and a number, or on a query of an item's id,
/// that all drivers but Mesa fold away.
constexpr llvm::StringLiteral FoldedAwayMark = "legalize.folded-away";

/// On a builtin whose result is used only where the driver gets it right.
constexpr llvm::StringLiteral GuardedMark = "legalize.guarded";

/// On an atomic minimum or maximum that may keep either of two zeros, as those
/// of OpenCL may.
constexpr llvm::StringLiteral EitherZeroMark = "legalize.either-zero";

/// On a trap. It holds the trap's FailureSite.
constexpr llvm::StringLiteral FailureMark = "legalize.failure";

/// On the variable that counts the failures which a launch has printed.
constexpr llvm::StringLiteral FailureCountMark = "legalize.failure-count";

/// Starts the name of a variable that is exported only to hide it from a
/// driver.
constexpr llvm::StringLiteral ExportPrefix = "legalize.export.";

/// On a kernel that has a state argument. On a module, it holds the records of
/// the argument's description, until that is a constant.
constexpr llvm::StringLiteral StateMark = "legalize.state";

/// Starts the name of the constant that describes a module's state argument.
constexpr llvm::StringLiteral StatePrefix = "legalize.state.";

/// On a query of an image's channel type whose users have OpenCL's number.
constexpr llvm::StringLiteral ChannelTypeMark = "legalize.channel-type";

/// On a module whose address space 0 is flat, until each pointer has the space
/// of what it leads to.
constexpr llvm::StringLiteral FlatMark = "legalize.flat";

/// On a module whose pointers to constant memory must all become global ones,
/// until they have.
constexpr llvm::StringLiteral GlobalConstantsMark = "legalize.global-constants";

} // namespace spirv_legalize

#endif
