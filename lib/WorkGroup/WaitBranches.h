// Finds the branches that decide which barriers and sub-group operations run.

#ifndef SPIRV_LEGALIZE_WORKGROUP_WAITBRANCHES_H
#define SPIRV_LEGALIZE_WORKGROUP_WAITBRANCHES_H

#include "Kernel/Replace.h"
#include "WorkGroup/BarrierSlice.h"
#include "llvm/Analysis/ScalarEvolution.h"

namespace spirv_legalize {

enum class GroupScope { SubGroup, WorkGroup };

class WaitBranches {
public:
  WaitBranches(Job &J, llvm::Function &F, InstructionTest Waits);

  bool decidesWait(llvm::BasicBlock &Block) const {
    return ForAny.contains(&Block);
  }
  /// Whether a trapped item that works out the block's branch goes the way of
  /// the others, and soon leaves its loop, whatever a check would have
  /// excluded.
  bool needsNoCheck(llvm::BasicBlock &Block) const;
  /// Whether items may take different successors and still wait together, as
  /// after jump threading. A check on one of those ways may then be what
  /// decides the wait, so its passing side does not say where the others go.
  bool partsItemsBeforeWait(llvm::BasicBlock &Block) const;
  /// A scope whose items all reach the block, and that holds all who wait after
  /// its branch.
  std::optional<GroupScope> scopeOfVote(llvm::BasicBlock &Block) const;
  bool staysInLoop(llvm::BasicBlock &Block, unsigned Successor) const;

private:
  using Blocks = llvm::SetVector<llvm::BasicBlock *>;
  Blocks decidersOf(const Blocks &Decided) const;
  bool hasUniformCondition(llvm::BasicBlock &Block) const;
  size_t waysToWait(llvm::BasicBlock &Block, llvm::BasicBlock *Wait) const;
  bool alonePicksWait(llvm::BasicBlock &Block, const Blocks &Waits) const;

  llvm::FunctionAnalysisManager &Analyses;
  llvm::PostDominatorTree &PostDominators;
  llvm::LoopInfo &Loops;
  BlockMap Deciders;
  Blocks AllWaits, GroupWaits, ForAny, ForGroup;
};

} // namespace spirv_legalize

#endif
