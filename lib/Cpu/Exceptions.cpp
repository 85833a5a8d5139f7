// A throw becomes a trap, so nothing unwinds, and an invoke is a call. That is
// what the program says unless a handler would have caught the exception.

#include "Cpu/Runtime.h"
#include "Cpu/Steps.h"
#include "Support/Reachable.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

/// The calls out of which an exception may come.
static DenseSet<const Instruction *> findThrowingCalls(Module &M) {
  DenseSet<const Instruction *> Calls;
  SetVector<Function *> Throwing;
  SmallVector<CallBase *> Indirect;
  for (Function &F : M) {
    if (isThrow(F))
      Throwing.insert(&F);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I); Call && Call->isIndirectCall())
        Indirect.push_back(Call);
  }
  auto Add = [&](CallBase *Call) {
    if (Call->doesNotThrow())
      return;
    Calls.insert(Call);
    Throwing.insert(Call->getFunction());
  };
  for (size_t At = 0; At < Throwing.size(); ++At)
    for (Use &U : Throwing[At]->uses()) {
      if (auto *Call = dyn_cast<CallBase>(U.getUser());
          Call && Call->isCallee(&U))
        Add(Call);
      else
        for_each(std::exchange(Indirect, {}), Add);
    }
  return Calls;
}

/// An uncaught exception need not run clean-ups, and a handler that only
/// tidies the stack and throws again leaves no trace.
static bool changesResult(InvokeInst &Invoke) {
  LandingPadInst *Pad = Invoke.getUnwindDest()->getLandingPadInst();
  if (Pad && Pad->getNumClauses() == 0)
    return false;
  for (BasicBlock *Block : depth_first(Invoke.getUnwindDest()))
    for (Instruction &I : *Block)
      if (isa<ReturnInst>(I) ||
          (isa<StoreInst>(I) &&
           !isa<AllocaInst>(getUnderlyingObject(I.getOperand(1)))))
        return true;
  return false;
}

void lowerExceptions(Job &J) {
  if (none_of(J.M, std::mem_fn(&Function::hasPersonalityFn)))
    return;
  DenseSet<const Value *> Reachable = findReachable(J.M);
  DenseSet<const Instruction *> Throwing = findThrowingCalls(J.M);
  for (Function &F : J.M) {
    if (!F.hasPersonalityFn())
      continue;
    SmallVector<InvokeInst *> Invokes;
    for (BasicBlock &Block : F)
      if (auto *Invoke = dyn_cast<InvokeInst>(&Block.back()))
        Invokes.push_back(Invoke);
    for (InvokeInst *Invoke : Invokes)
      if (Reachable.contains(Invoke->getParent()) &&
          Throwing.contains(Invoke) && changesResult(*Invoke))
        J.Diags.error(Invoke,
                      "an exception from this call would be caught, and no "
                      "device unwinds the stack",
                      "return the error as a value; an exception that is not "
                      "caught ends the work-item");
    J.markChanged(F);
    for (InvokeInst *Invoke : Invokes) {
      J.markRewritten(*Invoke);
      changeToCall(Invoke);
    }
    EliminateUnreachableBlocks(F);
    F.setPersonalityFn(nullptr);
  }
}

} // namespace spirv_legalize
