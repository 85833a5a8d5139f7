// A *wait* is a barrier or a collective that all items of a work-group or of a
// sub-group must reach. An item that has trapped, or that the program does not
// lead there, takes part as an *idle* item: it changes nothing for the others.

#ifndef SPIRV_LEGALIZE_WORKGROUP_WAITS_H
#define SPIRV_LEGALIZE_WORKGROUP_WAITS_H

#include "Kernel/Builtins.h"
#include "Support/Diagnostics.h"

namespace spirv_legalize {

bool isWait(const llvm::Instruction &I);

/// Whether the wait may involve more than one sub-group.
bool isWorkGroupWait(const llvm::Instruction &I);

/// Why no item can be idle in this wait, if none can.
Verdict refusalOfIdling(llvm::Instruction &Wait);

/// Gives the wait harmless operands in each item for which IsActive is false.
/// The item's own operands may be anything then.
void allowIdling(llvm::Instruction &Wait, llvm::Value *IsActive);

} // namespace spirv_legalize

#endif
