// The size and the number of sub-groups, where the last one is partial.
//
// pocl and Mesa fill sub-groups in the order of the items, and take the last
// for a full one. Intel's CPU runtime starts a new sub-group with each row of
// the work-group, and its own answers are right. These formulas give the truth
// for both layouts.

#ifndef SPIRV_LEGALIZE_TARGET_SUBGROUPSIZES_H
#define SPIRV_LEGALIZE_TARGET_SUBGROUPSIZES_H

#include "Kernel/Job.h"
#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

llvm::Value *countSubGroups(const Job &J, LimbBuilder &B);

/// The number of items in the calling item's sub-group.
llvm::Value *countLanes(const Job &J, LimbBuilder &B);

} // namespace spirv_legalize

#endif
