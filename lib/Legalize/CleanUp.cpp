// Simplifies the legalized IR. It runs only passes that make no new types,
// because InstCombine would join the limbs again.

#include "Kernel/Builtins.h"
#include "Legalize/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

static bool writesUnreadPointer(Instruction &I) {
  auto *Store = dyn_cast<StoreInst>(&I);
  return Store && Store->isSimple() &&
         Store->getValueOperand()->getType()->isPointerTy() &&
         isa<AllocaInst>(Store->getPointerOperand()) &&
         Store->getPointerOperand()->hasOneUse();
}

/// Unlike a sweep of unused values, this also removes limbs that only feed
/// their own phi.
static void removeUnneeded(Function &F) {
  DenseSet<Instruction *> Needed;
  SmallVector<Instruction *> Work;
  for (Instruction &I : instructions(F))
    if (!wouldInstructionBeTriviallyDead(&I) && !writesUnreadPointer(I) &&
        Needed.insert(&I).second)
      Work.push_back(&I);
  while (!Work.empty())
    for (Value *Operand : Work.pop_back_val()->operands())
      if (auto *I = dyn_cast<Instruction>(Operand);
          I && Needed.insert(I).second)
        Work.push_back(I);
  SmallVector<Instruction *> Dead;
  for (Instruction &I : instructions(F))
    if (!Needed.contains(&I))
      Dead.push_back(&I);
  for (Instruction *I : Dead) {
    if (I->isUsedByMetadata())
      I->replaceAllUsesWith(PoisonValue::get(I->getType()));
    I->dropAllReferences();
  }
  for (Instruction *I : Dead)
    I->eraseFromParent();
}

void cleanUp(Job &J) {
  for (Function &F : J.M) {
    if (F.isDeclaration() || !J.needsCleanUp(F))
      continue;
    removeUnneeded(F);
    // It runs InstSimplify on each instruction too.
    EarlyCSEPass().run(F, J.freshAnalyses());
    removeUnneeded(F);
  }
  // The emitters declare the types of even an unused function.
  for (Function &F : make_early_inc_range(J.M))
    if (F.use_empty() && (F.isIntrinsic() || isBuiltin(F)) &&
        (!J.wasUnused(F) ||
         J.Types.needsCarriers(F.getFunctionType(), false))) {
      J.markChanged(F);
      F.eraseFromParent();
    }
}

} // namespace spirv_legalize
