// pocl's compiler of continuations gives each item its own copy of a variable
// only if it sees uses on both sides of a barrier (isAllocaSubCfgInternal). It
// follows no address through memory or a number, and it overlooks that a loop
// may lead from a use through a barrier back to the same use. So such a
// variable is read at its start, and after each barrier.

#include "Kernel/Builtins.h"
#include "Kernel/Effects.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "Target/Pocl/WorkGroupCompiler.h"
#include "Target/Steps.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace spirv_legalize {

static SmallVector<Instruction *> findWaits(Function &F,
                                            const FunctionSet &Waiting) {
  SmallVector<Instruction *> Waits;
  for (Instruction &I : instructions(F))
    if (isa<CallInst>(I) && !I.getMetadata(DecoyMark) &&
        (mayBeBarrier(I) ||
         Waiting.contains(cast<CallInst>(I).getCalledFunction())))
      Waits.push_back(&I);
  return Waits;
}

/// The blocks that can follow a barrier in a loop.
static DenseSet<BasicBlock *>
blocksAfterLoopWaits(ArrayRef<Instruction *> Waits) {
  DenseSet<BasicBlock *> After;
  for (Instruction *Wait : Waits) {
    BasicBlock *Start = Wait->getParent();
    if (After.contains(Start))
      continue;
    SmallVector<BasicBlock *> Reached(depth_first(Start));
    if (any_of(Reached, [&](BasicBlock *Block) {
          return is_contained(successors(Block), Start);
        }))
      After.insert(Reached.begin(), Reached.end());
  }
  return After;
}

/// An access in a callee counts as one after the barrier. Those before the loop
/// do not help, since pocl's optimizer may remove them.
static bool mayBeShared(AllocaInst &Variable,
                        const DenseSet<BasicBlock *> &Repeated) {
  PointerUses Uses(Variable);
  return Uses.mayComeBack() ||
         (!Repeated.empty() && any_of(Uses.Accesses, [&](Instruction *I) {
           return I->getFunction() != Variable.getFunction() ||
                  Repeated.contains(I->getParent());
         }));
}

void touchEscapedVariables(Job &J) {
  FunctionSet Diverted;
  for (Function &F : J.M)
    if (hasDecoyLoop(F) || (!F.hasLocalLinkage() && !isKernel(F)))
      Diverted.insert(&F);
  addCallees(Diverted);
  FunctionSet Waiting = functionsReaching(J.M, [](Instruction &I) {
    return mayBeBarrier(I) && !I.getMetadata(DecoyMark);
  });
  for (Function *F : Waiting) {
    SmallVector<Instruction *> Waits = findWaits(*F, Waiting);
    DenseSet<BasicBlock *> Repeated;
    if (Diverted.contains(F))
      Repeated = blocksAfterLoopWaits(Waits);
    SmallVector<AllocaInst *> Variables;
    for (Instruction &I : instructions(*F))
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && !isAllocaPromotable(Variable) &&
          mayBeShared(*Variable, Repeated) && none_of(I.users(), [](User *By) {
            return cast<Instruction>(By)->getMetadata(DecoyMark);
          }))
        Variables.push_back(Variable);
    if (Variables.empty())
      continue;
    DominatorTree Dominators(*F);
    IRBuilder<> B(F->getContext());
    for (AllocaInst *Variable : Variables) {
      J.markCause(*Variable, "read of a variable");
      auto ReadAfter = [&](Instruction *I) {
        insertAfterDefinition(B, I);
        B.CreateLoad(B.getInt8Ty(), Variable, /*isVolatile=*/true)
            ->setMetadata(DecoyMark, MDNode::get(B.getContext(), {}));
      };
      ReadAfter(Variable);
      for (Instruction *Wait : Waits)
        if (Dominators.dominates(Variable, Wait))
          ReadAfter(Wait);
    }
  }
}

} // namespace spirv_legalize
