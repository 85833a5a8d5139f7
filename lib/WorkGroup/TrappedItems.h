// A work-item that has trapped must still reach the barriers and sub-group
// operations that the others reach. From the failed check on, it runs only
// these and what decides whether they run, and jumps over all else.

#ifndef SPIRV_LEGALIZE_WORK_GROUP_TRAPPED_ITEMS_H
#define SPIRV_LEGALIZE_WORK_GROUP_TRAPPED_ITEMS_H

#include "Kernel/Inliner.h"
#include "Kernel/Replace.h"

namespace spirv_legalize {

/// clang exports a copy of each kernel's body, for other kernels to call.
inline bool isCopyOfKernel(const llvm::Function &F) {
  return F.getName().starts_with("__clang_ocl_kern_imp_");
}

/// Replaces each trap after which another item may wait; the others stay. Every
/// trap is followed by `unreachable`. Waiting holds the functions that wait.
/// Returns false if the function is a kernel that needs waitInOneLoop instead.
bool routeTrappedItems(Job &J, llvm::Function &F, const FunctionSet &Waiting,
                       Inliner &Calls);

} // namespace spirv_legalize

#endif
