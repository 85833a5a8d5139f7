// All that a kernel can see of a failed assertion, a panic or an uncaught
// exception is that the work-item ends. So they become traps, and the making of
// their messages goes.

#include "Cpu/Runtime.h"
#include "Cpu/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "WorkGroup/TrappedItems.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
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

static bool allocatesException(const Value *V) {
  Function *Callee =
      isa<Instruction>(V) ? calleeOf(*cast<Instruction>(V)) : nullptr;
  return Callee && Callee->getName() == "__cxa_allocate_exception";
}

static bool startsMessage(const Instruction &I) {
  return allocatesException(&I) ||
         any_of(I.operand_values(), [](const Value *V) {
           return isa<GlobalVariable>(V) &&
                  is_contained({"stderr", "__stderrp", "_ZSt4cerr"},
                               V->getName());
         });
}

/// Whether the effects of I end with the stack, the heap and the message.
static bool onlyBuildsMessage(Instruction &I) {
  auto IsOwn = [](Value *Address) {
    Value *Object = getUnderlyingObject(Address);
    Function *Maker = isa<Instruction>(Object)
                          ? calleeOf(*cast<Instruction>(Object))
                          : nullptr;
    return isa<AllocaInst>(Object) || allocatesException(Object) ||
           (Maker && isAllocation(*Maker));
  };
  if (isa<StoreInst, MemIntrinsic>(I))
    return IsOwn(I.getOperand(isa<StoreInst>(I)));
  Function *Callee = calleeOf(I);
  if (isa<ReturnInst>(I) || !I.mayWriteToMemory() || !Callee)
    return !isa<ReturnInst>(I) && !I.mayWriteToMemory();
  return isTrap(I) || I.isLifetimeStartOrEnd() || allocatesException(&I) ||
         isInStandardLibrary(*Callee) || isFileOutput(*Callee) ||
         isAllocation(*Callee) || isDeallocation(*Callee) ||
         (Callee->arg_size() && allocatesException(I.getOperand(0)));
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
  for (BasicBlock &Block : F)
    for (Instruction &I : make_early_inc_range(Block)) {
      if (startsMessage(I) && !isa<PHINode>(I) &&
          allFollowing(I, onlyBuildsMessage)) {
        trapAt(J, I);
        break;
      }
      // The path has other effects too, which stay.
      if (allocatesException(&I) && isa<ConstantInt>(I.getOperand(0))) {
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

/// Rust builds the arguments of a panic on the stack.
static bool writesOnlyStack(Instruction &I) {
  if (isa<StoreInst, MemIntrinsic>(I))
    return !I.isVolatile() && isa<AllocaInst>(getUnderlyingObject(
                                  I.getOperand(isa<StoreInst>(I))));
  StringRef Name = calleeOf(I) ? calleeOf(I)->getName() : "";
  return Name.contains("4core3fmt") &&
         (Name.contains("9Arguments") || Name.contains("2rt"));
}

/// Nothing reads the stack after a trap.
static void dropLastStores(Job &J, Function &F) {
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
          (I.use_empty() && writesOnlyStack(I))) {
        J.markChanged(F);
        I.eraseFromParent();
      } else if (I.mayReadOrWriteMemory() && !isTrap(I) &&
                 !I.isLifetimeStartOrEnd()) {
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
