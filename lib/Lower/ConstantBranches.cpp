// llc folds a branch on a constant after the back end has put the blocks in
// order of dominance. In an irreducible loop, that order may then be wrong.

#include "Lower/Steps.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

static bool branchesOnConstant(BasicBlock &Block) {
  Instruction *End = Block.getTerminator();
  return End->getNumSuccessors() > 1 && isa<ConstantInt>(End->getOperand(0));
}

static bool isIrreducible(Function &F) {
  ReversePostOrderTraversal<const Function *> Order(&F);
  LoopInfo Loops{DominatorTree(F)};
  return containsIrreducibleCFG<const BasicBlock *>(Order, Loops);
}

void lowerConstantBranches(Job &J) {
  if (!J.Target.has(Quirk::ConstantBranch))
    return;
  for (Function &F : J.M) {
    if (!J.changed(F) && (none_of(F, branchesOnConstant) || !isIrreducible(F)))
      continue;
    while (any_of(F, branchesOnConstant)) {
      J.markChanged(F);
      for (BasicBlock &Block : make_filter_range(F, branchesOnConstant))
        ConstantFoldTerminator(&Block);
      EliminateUnreachableBlocks(F);
    }
  }
}

} // namespace spirv_legalize
