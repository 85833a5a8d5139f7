#include "WorkGroup/BarrierSlice.h"
#include "Kernel/Builtins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// The value that an item gives to a shuffle, a vote or a reduction. A trapped
/// item may give any.
static Value *contributionTo(Instruction &I) {
  if (!isCollective(I) || I.getType()->isVoidTy() ||
      calls<Builtin::AsyncCopy>(I))
    return nullptr;
  for (Value *Arg : cast<CallInst>(I).args())
    if (!describeCall(I).IsSpirv || !isa<Constant>(Arg))
      return Arg->getType()->isPointerTy() ? nullptr : Arg;
  return nullptr;
}

static SmallVector<const AllocaInst *> variablesOf(Instruction &I) {
  SmallVector<const Value *> Objects;
  for (Value *Operand : I.operands())
    if (Operand->getType()->isPointerTy())
      getUnderlyingObjects(Operand, Objects, nullptr, 0);
  SmallVector<const AllocaInst *> Variables;
  for (const Value *Object : Objects)
    if (const auto *Variable = dyn_cast<AllocaInst>(Object))
      Variables.push_back(Variable);
  return Variables;
}

DenseSet<Instruction *>
sliceOfBarriers(Function &F, const PostDominatorTree &PostDominators,
                function_ref<bool(Instruction &)> Waits,
                function_ref<bool(Instruction &)> IsVotedOn) {
  BlockMap Deciders = findDeciders(F, PostDominators);
  DenseMap<const AllocaInst *, SmallVector<Instruction *>> Writers;
  DenseSet<Instruction *> Slice;
  SmallVector<Instruction *> Work;
  auto Add = [&](Value *V) {
    if (auto *I = dyn_cast_or_null<Instruction>(V); I && Slice.insert(I).second)
      Work.push_back(I);
  };
  for (Instruction &I : instructions(F)) {
    if (Waits(I))
      Add(&I);
    if (I.mayWriteToMemory())
      for (const AllocaInst *Variable : variablesOf(I))
        Writers[Variable].push_back(&I);
  }

  DenseSet<Instruction *> WithResultNeeded;
  while (!Work.empty()) {
    Instruction *I = Work.pop_back_val();
    SmallVector<Value *> Inputs;
    if (!IsVotedOn(*I))
      append_range(Inputs, I->operands());
    if (Value *Contribution = contributionTo(*I))
      Inputs.erase(find(Inputs, Contribution));
    for (size_t At = 0; At < Inputs.size(); ++At) {
      Add(Inputs[At]);
      // What decides a branch needs the true contribution.
      if (auto *Input = dyn_cast<Instruction>(Inputs[At]))
        if (Value *Contribution = contributionTo(*Input))
          if (WithResultNeeded.insert(Input).second)
            Inputs.push_back(Contribution);
    }
    for (BasicBlock *Decider : Deciders.lookup(I->getParent()))
      Add(Decider->getTerminator());
    if (auto *Phi = dyn_cast<PHINode>(I))
      for (BasicBlock *From : Phi->blocks())
        Add(From->getTerminator());
    if (I->mayReadFromMemory())
      for (const AllocaInst *Variable : variablesOf(*I))
        for_each(Writers.lookup(Variable), Add);
  }
  return Slice;
}

} // namespace spirv_legalize
