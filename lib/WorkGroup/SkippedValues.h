// Repairs SSA form after new edges have let items skip blocks. An item that
// skips a definition gets zero for it, and does not use that.

#ifndef SPIRV_LEGALIZE_WORKGROUP_SKIPPEDVALUES_H
#define SPIRV_LEGALIZE_WORKGROUP_SKIPPEDVALUES_H

#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

namespace spirv_legalize {

class SkippedValues {
public:
  explicit SkippedValues(llvm::Function &F) : F(F) {}

  /// Call it before the block gets other predecessors.
  void demotePhis(llvm::BasicBlock &Block);
  /// Values stay as they are from one iteration of this loop to the next. Both
  /// blocks lie outside of it, and each way through it passes them.
  void keepThroughLoop(llvm::BasicBlock *Before, llvm::BasicBlock *After) {
    Loops.push_back({Before, After});
  }
  /// Leaves the values in allocas that can be promoted.
  void repair();

private:
  llvm::BasicBlock *outsideOfLoops(llvm::BasicBlock *Block) const;
  bool hoist(llvm::Value *V, llvm::Instruction *Before, unsigned Depth = 0);

  llvm::Function &F;
  llvm::DominatorTree Dominators;
  llvm::SmallVector<llvm::AllocaInst *> Slots;
  llvm::SmallVector<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>> Loops;
};

} // namespace spirv_legalize

#endif
