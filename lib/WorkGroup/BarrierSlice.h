// Finds the instructions that decide which barriers and sub-group operations
// run.

#ifndef SPIRV_LEGALIZE_WORK_GROUP_BARRIER_SLICE_H
#define SPIRV_LEGALIZE_WORK_GROUP_BARRIER_SLICE_H

#include "Support/Edges.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/PostDominators.h"

namespace spirv_legalize {

/// A branch that is voted on needs no condition.
llvm::DenseSet<llvm::Instruction *>
sliceOfBarriers(llvm::Function &F,
                const llvm::PostDominatorTree &PostDominators,
                llvm::function_ref<bool(llvm::Instruction &)> Waits,
                llvm::function_ref<bool(llvm::Instruction &)> IsVotedOn);

} // namespace spirv_legalize

#endif
