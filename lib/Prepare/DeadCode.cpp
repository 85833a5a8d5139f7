// What can never run was not diagnosed, and need not even be in SSA order. It
// goes, unless no later step would touch it.

#include "Check/Refusals.h"
#include "Lower/Steps.h"
#include "Prepare/Reachable.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

static bool isHarmless(const Job &J, Instruction &I) {
  if (!isa<BranchInst, UnreachableInst, ReturnInst, BinaryOperator, StoreInst>(
          I))
    return false;
  Diagnostics Problems(J.M);
  checkInstruction(J, I, Problems);
  return !Problems.failed() && !J.Types.needsRewrite(I) &&
         !I.getType()->isIntOrIntVectorTy(1) && !I.isAtomic();
}

static bool hasProblems(const Job &J, GlobalValue &Global) {
  Diagnostics Problems(J.M);
  if (auto *Variable = dyn_cast<GlobalVariable>(&Global))
    checkVariable(J, *Variable, Problems);
  if (auto *F = dyn_cast<Function>(&Global)) {
    checkFunctionHead(J, *F, Problems);
    for (Instruction &I : instructions(*F))
      checkInstruction(J, I, Problems);
  }
  return Problems.failed();
}

static void removeDeadBlocks(Job &J, Function &F) {
  df_iterator_default_set<BasicBlock *> Live;
  for (BasicBlock *Block : depth_first_ext(&F, Live))
    (void)Block;
  if (any_of(F, [&](BasicBlock &Block) {
        return !Live.count(&Block) &&
               !all_of(Block, [&](Instruction &I) { return isHarmless(J, I); });
      })) {
    J.markChanged(F);
    EliminateUnreachableBlocks(F);
  }
}

void removeDeadCode(Job &J) {
  for (Function &F : J.M)
    if (!F.isDeclaration())
      removeDeadBlocks(J, F);

  SmallVector<GlobalValue *> Dead = findUnreachableGlobals(J.M);
  if (any_of(Dead,
             [&](GlobalValue *Global) { return hasProblems(J, *Global); }))
    eraseGlobals(J, Dead);
}

} // namespace spirv_legalize
