// The back end folds constants itself, and does it badly. An operation on two
// constants spoils later uses of the same number as an index. A branch on one
// is folded after the blocks were put in order, which breaks an irreducible
// loop. Of a constant predicate of a collective it keeps only the lowest bit,
// so that `sub_group_any(2)` is false.

#include "Kernel/BuiltinCalls.h"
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

/// SPIR-V's spellings take a bool. The last two kinds also have builtins that
/// take a number, so the value must stay.
static bool mayHaveEvenPredicate(Instruction &I) {
  if (!calls<Builtin::GroupAll, Builtin::GroupAny, Builtin::Ballot,
             Builtin::OtherActiveOperation, Builtin::OtherCollective>(I) ||
      describeCall(I).IsSpirv || I.getType()->isVoidTy())
    return false;
  auto *First = dyn_cast<ConstantInt>(I.getOperand(0));
  return First && First->getBitWidth() == 32 && !First->isZero() &&
         !First->getValue()[0];
}

void foldConstants(Job &J) {
  for (Function &F : J.M) {
    while (!F.isDeclaration() && foldOnce(F))
      J.markChanged(F);
    for (Instruction &I :
         make_filter_range(instructions(F), mayHaveEvenPredicate)) {
      J.markRewritten(I);
      IRBuilder<> B(&I);
      I.setOperand(
          0, B.CreateOr(createOpaqueZero(B, B.getInt32Ty()), I.getOperand(0)));
    }
  }
}

} // namespace spirv_legalize
