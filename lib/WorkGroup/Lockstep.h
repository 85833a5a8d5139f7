// An item that has trapped cannot return while others may still wait for it. So
// it stays with its group, and is idle in each wait, until all items end
// together.
//
// The item runs the function's skeleton, and skips each of its parts. A part
// with waits has branches that the item cannot compute. The whole group runs
// such a part in *lockstep*, as the lanes of a vector unit would: it visits all
// the blocks in one order, and an item runs those that are its own next one.
//
//   if (data[0]) { a(); barrier(); b(); }
//   c();
//
// becomes
//
//   next = trapped ? none : 1;
//   if (next == 1) { if (data[0]) { a(); next = 2; } else next = 4; }
//   barrier();
//   if (next == 2) next = 3;
//   if (next == 3) { b(); next = 4; }
//   if (next == 4) c();
//
// A loop in such a part goes on as long as any item has its next block there.

#ifndef SPIRV_LEGALIZE_WORKGROUP_LOCKSTEP_H
#define SPIRV_LEGALIZE_WORKGROUP_LOCKSTEP_H

#include "Kernel/Job.h"

namespace spirv_legalize {

/// Replaces the traps of F with branches that lead to End, which is its only
/// block that returns. Each trap is followed by `unreachable`, and the item has
/// stored a number other than zero to Cause before it. F calls no function that
/// has a wait.
void leadTrapsToEnd(Job &J, llvm::Function &F, llvm::AllocaInst &Cause,
                    llvm::BasicBlock &End);

} // namespace spirv_legalize

#endif
