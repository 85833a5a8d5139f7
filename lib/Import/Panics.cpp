// A failed assertion, a panic and an uncaught exception end the work-item, so
// they become traps. The code before them that only makes their message goes
// too, since it needs a heap or a stream. Whatever else that code does stays.

#include "Import/FailureCauses.h"
#include "Import/PanicHandler.h"
#include "Import/RuntimeNames.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

static void trapAt(Job &J, Instruction &I, const FailureSite &Site) {
  J.markRewritten(I);
  IRBuilder<> B(&I);
  Site.createTrap(B);
  changeToUnreachable(&I);
}

/// The optimizer merges calls that do not return, and passes their texts and
/// lines through phis. This gives each predecessor its own call again.
static void unmerge(CallInst &Call) {
  BasicBlock *Block = Call.getParent();
  if (!isa<UnreachableInst>(Call.getNextNode()) ||
      none_of(Call.args(),
              [&](Value *V) {
                auto *Phi = dyn_cast<PHINode>(V);
                return Phi && Phi->getParent() == Block &&
                       all_of(Phi->incoming_values(),
                              [](Value *In) { return isa<Constant>(In); });
              }) ||
      any_of(*Block, [&](Instruction &I) {
        return &I != &Call && isa<CallInst>(I) &&
               cast<CallInst>(I).isConvergent();
      }))
    return;
  for (BasicBlock *Before :
       SmallSetVector<BasicBlock *, 4>(pred_begin(Block), pred_end(Block))) {
    ValueToValueMapTy Copies;
    BasicBlock *Own = CloneBasicBlock(Block, Copies, "", Block->getParent());
    for (PHINode &Phi : Block->phis()) {
      auto *Copy = cast<PHINode>(Copies[&Phi]);
      Copies[&Phi] = Phi.getIncomingValueForBlock(Before);
      Copy->eraseFromParent();
    }
    remapInstructionsInBlocks(Own, Copies);
    Before->getTerminator()->replaceSuccessorWith(Block, Own);
  }
  DeleteDeadBlock(Block);
}

/// `exit(0)` ends the work-item without a failure.
static void splitOffSuccess(Instruction &Exit, Value *ExitStatus) {
  IRBuilder<> B(&Exit);
  Value *IsZero = B.CreateIsNull(ExitStatus);
  BasicBlock *Block = Exit.getParent();
  B.SetInsertPoint(SplitBlockAndInsertIfThen(IsZero, &Exit, true));
  FailureSite{"", "", 0, FailureSite::NoFailure}.createTrap(B);
  ConstantFoldTerminator(Block);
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

static bool isSuccess(Instruction &I) {
  std::optional<FailureSite> Site = FailureSite::of(I);
  return Site && Site->Is == FailureSite::NoFailure;
}

static bool callsAny(Instruction &I, const FunctionSet &Functions) {
  return isa<CallInst>(I) && Functions.contains(calleeOf(I));
}

/// The site of the failure to which a message leads.
static FailureSite siteAfter(Instruction &From) {
  for (BasicBlock *Block : depth_first(From.getParent()))
    for (Instruction &I : *Block)
      if (std::optional<FailureSite> Site = FailureSite::of(I))
        return *Site;
  return FailureSite::at(From, "error");
}

/// Exiting holds the functions that may end the item without a failure.
static void dropMessages(Job &J, Function &F, const FunctionSet &Exiting) {
  LastingEffects Effects = effectsBesideFailure();
  auto OnlyBuildsMessage = [&](Instruction &I) {
    return !isa<ReturnInst>(I) && !isSuccess(I) && !callsAny(I, Exiting) &&
           !Effects.mayHaveAny(I);
  };
  for (BasicBlock &Block : F)
    for (Instruction &I : make_early_inc_range(Block)) {
      if (startsMessage(I) && !isa<PHINode>(I) &&
          allFollowing(I, OnlyBuildsMessage)) {
        trapAt(J, I, siteAfter(I));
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

/// Nothing reads the stack after a trap. A call of a function in Ending stays,
/// since the item may end there for another reason.
static void dropLastStores(Job &J, Function &F, const FunctionSet &Ending) {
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
          (I.use_empty() && !isTrap(I) && !callsAny(I, Ending) &&
           !Effects.mayHaveAny(I))) {
        J.markChanged(F);
        I.eraseFromParent();
      } else if (I.mayReadOrWriteMemory() && !isTrap(I)) {
        Emptied.erase(Block);
        break;
      }
    }
  }
}

/// The site of F's trap, if F does nothing else.
static std::optional<FailureSite> onlyTrapOf(Function &F) {
  if (F.isDeclaration() || isKernel(F) || !F.doesNotReturn())
    return std::nullopt;
  for (Instruction &I : F.getEntryBlock())
    if (isTrap(I) || I.mayWriteToMemory())
      return FailureSite::of(I);
  return std::nullopt;
}

/// Returns the functions that had such calls.
static FunctionSet replaceCalls(Job &J, Function &Panic,
                                const PanicHandler &Handler) {
  auto Calls = [&] {
    SmallVector<WeakVH> All;
    append_range(All, callsTo(Panic));
    return All;
  };
  for (Value *Call : Calls())
    if (Call)
      unmerge(*cast<CallInst>(Call));
  std::optional<FailureSite> Inner = onlyTrapOf(Panic);
  FunctionSet Callers;
  for (Value *Next : Calls()) {
    auto *Call = cast_or_null<CallInst>(Next);
    if (!Call)
      continue;
    Callers.insert(Call->getFunction());
    FailureSite Site = siteOfPanic(*Call, Inner);
    if (Panic.isDeclaration() && isExit(Panic) && Call->arg_size() == 1)
      splitOffSuccess(*Call, Call->getArgOperand(0));
    trapAt(J, Handler.runAt(*Call, Site), Site);
  }
  return Callers;
}

static void defineIfInTable(Job &J, Function &Panic) {
  if (Panic.use_empty() || !Panic.isDeclaration())
    return;
  J.markChanged(Panic);
  Panic.setLinkage(Function::InternalLinkage);
  IRBuilder<> B(BasicBlock::Create(J.M.getContext(), "", &Panic));
  FailureSite{"call of " + abridge(demangle(Panic.getName().str())), ""}
      .createTrap(B);
  B.CreateUnreachable();
  if (isExit(Panic))
    splitOffSuccess(Panic.front().front(), Panic.getArg(0));
}

void lowerPanics(Job &J) {
  if (J.Target.KeepTraps)
    return;
  FunctionSet Panics;
  for (Function &F : J.M)
    if (!F.use_empty() && isPanic(F))
      Panics.insert(&F);
  PanicHandler Handler(J, Panics);
  for (size_t Done = 0; Done < Panics.size();) {
    FunctionSet Callers;
    for (; Done < Panics.size(); ++Done) {
      Callers.set_union(replaceCalls(J, *Panics[Done], Handler));
      defineIfInTable(J, *Panics[Done]);
    }
    // The handler may read the message.
    if (Handler.isNeeded())
      return;
    FunctionSet Exiting = functionsReaching(J.M, isSuccess),
                Ending = functionsReaching(J.M, isTrap);
    // The checks in the code that formats a panic's message do not count.
    Ending.remove_if([](Function *F) {
      return isInRustLibrary(*F) || isInStandardLibrary(*F);
    });
    Ending.set_union(Exiting);
    for (Function *F : Callers) {
      dropMessages(J, *F, Exiting);
      dropLastStores(J, *F, Ending);
      if (onlyTrapOf(*F))
        Panics.insert(F);
    }
  }
}

} // namespace spirv_legalize
