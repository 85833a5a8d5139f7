// A failed assertion, a panic and an uncaught exception end the work-item, so
// they become traps. The code before them that only makes their message goes
// too, since it needs a heap or a stream. Whatever else that code does stays.

#include "Import/RuntimeNames.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

static void trapAt(Job &J, Instruction &I) {
  J.markRewritten(I);
  IRBuilder<>(&I).CreateIntrinsic(Type::getVoidTy(I.getContext()),
                                  Intrinsic::trap, {});
  changeToUnreachable(&I);
}

static Function *calleeOf(const Instruction &I) {
  return isa<CallInst>(I) ? cast<CallInst>(I).getCalledFunction() : nullptr;
}

static bool startsMessage(const Instruction &I) {
  return allocatesException(I) ||
         any_of(I.operand_values(),
                [](const Value *V) { return isErrorStream(*V); });
}

template <typename Test>
static bool allFollowing(Instruction &From, Test Holds) {
  if (!all_of(make_range(From.getIterator(), From.getParent()->end()), Holds))
    return false;
  df_iterator_default_set<BasicBlock *> Seen;
  for (BasicBlock *Next : successors(From.getParent()))
    for (BasicBlock *Block : depth_first_ext(Next, Seen))
      if (!all_of(*Block, Holds))
        return false;
  return true;
}

static void dropMessages(Job &J, Function &F) {
  LastingEffects Effects = effectsBesideFailure();
  auto OnlyBuildsMessage = [&](Instruction &I) {
    return !isa<ReturnInst>(I) && !Effects.mayHaveAny(I);
  };
  for (BasicBlock &Block : F)
    for (Instruction &I : make_early_inc_range(Block)) {
      if (startsMessage(I) && !isa<PHINode>(I) &&
          allFollowing(I, OnlyBuildsMessage)) {
        trapAt(J, I);
        break;
      }
      // The path has other effects too, which stay.
      if (allocatesException(I) && isa<ConstantInt>(I.getOperand(0))) {
        IRBuilder<> B(&I);
        Type *Bytes = ArrayType::get(
            B.getInt8Ty(), cast<ConstantInt>(I.getOperand(0))->getZExtValue());
        I.replaceAllUsesWith(B.CreateAddrSpaceCast(
            createAlloca(B, Bytes, Align(16)), I.getType()));
      } else if (!calleeOf(I) || !isFileOutput(*calleeOf(I)) ||
                 !I.use_empty() || !allFollowing(I, [](Instruction &Next) {
                   return !isa<ReturnInst>(Next);
                 })) {
        continue;
      }
      J.markRewritten(I);
      I.eraseFromParent();
    }
  EliminateUnreachableBlocks(F);
}

/// Nothing reads the stack after a trap.
static void dropLastStores(Job &J, Function &F) {
  LastingEffects Effects = effectsBesideFailure();
  DenseSet<BasicBlock *> Emptied;
  for (BasicBlock *Block : post_order(&F)) {
    if (!all_of(successors(Block),
                [&](BasicBlock *Next) { return Emptied.contains(Next); }))
      continue;
    auto Before = std::next(Block->rbegin());
    if (succ_empty(Block) && (Before == Block->rend() || !isTrap(*Before)))
      continue;
    Emptied.insert(Block);
    for (Instruction &I :
         make_early_inc_range(make_range(Before, Block->rend()))) {
      if (isInstructionTriviallyDead(&I) ||
          (I.use_empty() && !isTrap(I) && !Effects.mayHaveAny(I))) {
        J.markChanged(F);
        I.eraseFromParent();
      } else if (I.mayReadOrWriteMemory() && !isTrap(I)) {
        Emptied.erase(Block);
        break;
      }
    }
  }
}

static bool onlyTraps(Function &F) {
  return !F.isDeclaration() && !isKernel(F) && F.doesNotReturn() &&
         any_of(F.getEntryBlock(), isTrap) &&
         all_of(F.getEntryBlock(), [](Instruction &I) {
           return isTrap(I) || !I.mayWriteToMemory();
         });
}

void lowerPanics(Job &J) {
  if (J.Target.KeepTraps)
    return;
  FunctionSet Panics;
  for (Function &F : J.M)
    if (!F.use_empty() && isPanic(F))
      Panics.insert(&F);
  for (size_t At = 0; At < Panics.size(); ++At) {
    Function &Panic = *Panics[At];
    FunctionSet Callers;
    SmallVector<WeakVH> Calls;
    append_range(Calls, callsTo(Panic));
    for (Value *Call : Calls)
      if (auto *I = cast_or_null<Instruction>(Call)) {
        Callers.insert(I->getFunction());
        trapAt(J, *I);
      }
    for (Function *F : Callers) {
      dropMessages(J, *F);
      dropLastStores(J, *F);
      if (onlyTraps(*F))
        Panics.insert(F);
    }
    // It is in a table of functions.
    if (!Panic.use_empty() && Panic.isDeclaration()) {
      J.markChanged(Panic);
      Panic.setLinkage(Function::InternalLinkage);
      trapAt(J, *new UnreachableInst(
                    J.M.getContext(),
                    BasicBlock::Create(J.M.getContext(), "", &Panic)));
    }
  }
}

} // namespace spirv_legalize
