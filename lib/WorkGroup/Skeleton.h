// Divides a function with waits into a *skeleton*, which all items of a
// work-group run whether or not they have trapped, and *parts*, which a trapped
// item skips.
//
// The analysis ignores the edges to traps. A branch is in the skeleton if it
// decides whether a wait runs, if the whole group reaches it together, and if a
// trapped item can compute its condition: from the kernel's arguments, the
// sizes of the launch, and values that the skeleton has. A wait is in the
// skeleton if only such branches decide it.
//
// All else belongs to a part. The group enters a part together, by one of its
// edges, and all ways through it end at one block. In this kernel, the loop and
// the barrier are the skeleton, and each of the other lines is a part:
//
//   for (int tile = 0; tile < n; tile += 16) {
//     if (at >= length) abort(); shared[id] = data[at];
//     barrier(CLK_LOCAL_MEM_FENCE);
//     if (data[0]) { sum += shared[0]; barrier(CLK_LOCAL_MEM_FENCE); }
//   }

#ifndef SPIRV_LEGALIZE_WORKGROUP_SKELETON_H
#define SPIRV_LEGALIZE_WORKGROUP_SKELETON_H

#include "Kernel/VaryingValues.h"
#include "Support/Edges.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include <deque>

namespace spirv_legalize {

class Skeleton {
public:
  /// End is the only block that returns, and the entry block has no wait and no
  /// branch. This splits blocks, but keeps what the function does.
  Skeleton(llvm::Function &F, llvm::BasicBlock &End);

  struct Part {
    BlockList Blocks;
    bool HasWait = false;
  };

  /// A loop of the skeleton, with an exit that each of its iterations passes.
  struct Loop {
    llvm::BasicBlock *Header, *Exiting;
  };

  /// Whether the block leads to no wait and to no return.
  bool isDeadEnd(llvm::BasicBlock *Block) const {
    return DeadEnds.contains(Block);
  }
  bool leadsToTrap(llvm::BasicBlock *Block) const {
    return isDeadEnd(Block) && BeforeTrap.count(Block);
  }
  /// Whether an item may have trapped before it would have come here.
  bool followsCheck(llvm::BasicBlock *Block) const {
    return AfterCheck.count(Block);
  }
  /// Whether an item may trap in the part, or before it.
  bool isAffected(const Part &Candidate) const;

  /// Gives the branches copies of what they need from the parts.
  void recomputeConditions();

  std::deque<Part> Parts;
  /// Each of these blocks holds only its branch, or its wait.
  BlockList Branches, Waits;
  llvm::SmallVector<Loop> Loops;

private:
  using BlockSet = llvm::df_iterator_default_set<llvm::BasicBlock *>;

  void splitBlocks();
  void findChecks();
  void chooseBranches();
  void divide(const BlockMap &Decided);
  bool isEarly(llvm::Instruction &I) const;
  bool canRecompute(llvm::Value *Condition) const;

  llvm::Function &F;
  llvm::BasicBlock &End;
  /// The blocks that are no dead ends, in reverse post-order.
  llvm::SmallVector<llvm::BasicBlock *> Order;
  llvm::DenseSet<llvm::BasicBlock *> DeadEnds;
  BlockSet BeforeTrap, AfterCheck;
  /// The blocks that items may not reach together.
  BlockList Scattered;
  /// A block of the skeleton has none.
  llvm::DenseMap<llvm::BasicBlock *, Part *> PartOf;
};

/// Null unless the block starts with a wait. It then holds nothing else.
llvm::Instruction *waitIn(llvm::BasicBlock *Block);

} // namespace spirv_legalize

#endif
