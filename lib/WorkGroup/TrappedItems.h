// A work-item that has trapped must still reach the barriers and sub-group
// operations that the others reach. From the failed check on, it runs only
// these and what decides whether they run, and jumps over all else.

#ifndef SPIRV_LEGALIZE_WORK_GROUP_TRAPPED_ITEMS_H
#define SPIRV_LEGALIZE_WORK_GROUP_TRAPPED_ITEMS_H

#include "Support/Functions.h"
#include "Target/Job.h"

namespace spirv_legalize {

bool isTrap(const llvm::Instruction &I);

/// Replaces each trap after which another item may wait; the others stay. Every
/// trap is followed by `unreachable`. Waiting holds the functions that wait.
void routeTrappedItems(Job &J, llvm::Function &F, const FunctionSet &Waiting);

} // namespace spirv_legalize

#endif
