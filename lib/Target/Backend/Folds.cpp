// The back end folds constants itself, and does it badly. An operation on two
// constants spoils later uses of the same number as an index. A branch on one
// is folded after the blocks were put in order, which breaks an irreducible
// loop.

#include "Support/Edges.h"
#include "Target/Steps.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

static bool branchesOnConstant(BasicBlock &Block) {
  Instruction *End = Block.getTerminator();
  return End->getNumSuccessors() > 1 && isa<ConstantInt>(End->getOperand(0));
}

/// Null unless I is a plain number.
static Constant *foldedValue(Instruction &I) {
  if (!isa<BinaryOperator, CastInst, CmpInst, PHINode, SelectInst>(I))
    return nullptr;
  return dyn_cast_or_null<ConstantData>(
      ConstantFoldInstruction(&I, I.getModule()->getDataLayout()));
}

static bool foldOnce(Function &F) {
  bool FoldsBranches = isIrreducible(F);
  bool Folded = false;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
    for (Instruction &I : make_early_inc_range(*Block))
      if (Constant *Number = foldedValue(I)) {
        I.replaceAllUsesWith(Number);
        I.eraseFromParent();
        Folded = true;
      }
    Folded |= FoldsBranches && branchesOnConstant(*Block) &&
              ConstantFoldTerminator(Block);
  }
  if (Folded)
    EliminateUnreachableBlocks(F);
  return Folded;
}

void foldConstants(Job &J) {
  for (Function &F : J.M)
    if (!F.isDeclaration())
      while (foldOnce(F))
        J.markChanged(F);
}

} // namespace spirv_legalize
