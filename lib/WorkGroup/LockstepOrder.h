// Chooses the order in which a work-group visits the blocks of a part. All the
// items that need a wait must be ready for it at the same visit.

#ifndef SPIRV_LEGALIZE_WORKGROUP_LOCKSTEPORDER_H
#define SPIRV_LEGALIZE_WORKGROUP_LOCKSTEPORDER_H

#include "WorkGroup/Skeleton.h"

namespace spirv_legalize {

struct Visit {
  enum {
    /// Blocks without a wait, through which each item finds its own way.
    Run,
    /// One block with a wait.
    Wait,
    LoopStart,
    LoopEnd
  } Kind;
  BlockList Blocks = {};
};

llvm::SmallVector<Visit, 0> orderForLockstep(const BlockList &Blocks);

} // namespace spirv_legalize

#endif
