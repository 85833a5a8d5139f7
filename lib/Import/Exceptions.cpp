// A throw becomes a trap, so nothing unwinds, and an invoke becomes a call.
// That is what the program says, unless unwinding would run code that matters:
// a handler that goes on, or a handler or a destructor with a lasting effect.
// Such a program is refused.

#include "Import/Heap/PointsTo.h"
#include "Import/RuntimeNames.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Support/Functions.h"
#include "Support/Reachable.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

/// `unnamed_addr` marks the virtual functions of C++, which cannot be cast.
static bool mayBeTarget(const Function &F, const CallBase &Indirect) {
  return F.getFunctionType() == Indirect.getFunctionType() ||
         !F.hasGlobalUnnamedAddr();
}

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
        erase_if(Indirect, [&](CallBase *Next) {
          return mayBeTarget(*Throwing[At], *Next) && (Add(Next), true);
        });
    }
  return Calls;
}

static bool hasHandler(const Instruction *Call) {
  const auto *Invoke = dyn_cast<InvokeInst>(Call);
  const LandingPadInst *Pad =
      Invoke ? Invoke->getUnwindDest()->getLandingPadInst() : nullptr;
  return Invoke && (!Pad || Pad->getNumClauses());
}

/// Destructors run only if the unwinder has found a handler above them.
static FunctionSet findFunctionsBelowHandlers(Module &M,
                                              ArrayRef<InvokeInst *> Throwing) {
  FunctionSet Below;
  DenseSet<FunctionType *> Indirect;
  auto AddTargets = [&](CallBase &Call) {
    if (auto *Callee = dyn_cast<Function>(Call.getCalledOperand()))
      Below.insert(Callee);
    else if (Indirect.insert(Call.getFunctionType()).second)
      for (Function &F : M)
        if (F.hasAddressTaken() && mayBeTarget(F, Call))
          Below.insert(&F);
  };
  for (InvokeInst *Invoke : make_filter_range(Throwing, hasHandler))
    AddTargets(*Invoke);
  for (size_t At = 0; At < Below.size(); ++At)
    for (Instruction &I : instructions(*Below[At]))
      if (auto *Call = dyn_cast<CallBase>(&I))
        AddTargets(*Call);
  return Below;
}

static bool exportsOnlyKernels(Module &M) {
  return any_of(M, isKernel) && all_of(M, [](Function &F) {
           return F.isDeclaration() || F.isDiscardableIfUnused() || isKernel(F);
         });
}

/// The containers of C++ tidy up through pointers from memory, by virtual calls
/// and recursively. This takes the analysis of the whole program to see
/// through.
static bool mayChangeSharedMemory(Instruction &First, PointsTo &Targets) {
  auto IsOwn = [&](Value &Pointer) {
    PointsTo::Kinds All = Targets.kindsOf(&Pointer);
    return All != 1 << PointsTo::Data &&
           !(All & (1 << PointsTo::Shared | 1 << PointsTo::OthersHeap));
  };
  LastingEffects Effects = effectsBesideFailure(IsOwn);
  FunctionSet Below;
  auto Changes = [&](Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->isInlineAsm())
      return Effects.mayHaveAny(I);
    for (Function *Callee : Targets.targetsOf(*Call))
      if (!Callee->isDeclaration())
        Below.insert(Callee);
      else if (!isPanic(*Callee) && Effects.mayHaveAny(I))
        return true;
    return false;
  };
  if (!Targets.Reached.contains(First.getFunction()))
    return false;
  bool Found = Changes(First);
  for (size_t At = 0; At < Below.size() && !Found; ++At)
    Found = any_of(instructions(*Below[At]), Changes);
  return Found;
}

static void refuseUnwinding(Job &J) {
  DenseSet<const Value *> Reachable = findReachable(J.M);
  DenseSet<const Instruction *> MayThrow = findThrowingCalls(J.M);
  SmallVector<InvokeInst *> Throwing;
  for (Function &F : J.M)
    for (BasicBlock &Block : F)
      if (isa<InvokeInst>(Block.back()) && Reachable.contains(&Block) &&
          MayThrow.contains(&Block.back()))
        Throwing.push_back(cast<InvokeInst>(&Block.back()));
  FunctionSet Unwound = findFunctionsBelowHandlers(J.M, Throwing);
  LastingEffects Effects = effectsBesideFailure();
  std::optional<PointsTo> Targets;
  auto Matters = [&](Instruction &I) {
    if (isa<ReturnInst>(I) || !Effects.mayHaveAny(I))
      return isa<ReturnInst>(I);
    if (!exportsOnlyKernels(J.M))
      return true;
    return mayChangeSharedMemory(I, Targets ? *Targets : Targets.emplace(J.M));
  };
  for (InvokeInst *Invoke : Throwing)
    if ((hasHandler(Invoke) || Unwound.contains(Invoke->getFunction())) &&
        any_of(depth_first(Invoke->getUnwindDest()),
               [&](BasicBlock *Block) { return any_of(*Block, Matters); }))
      J.Diags.error(
          Invoke,
          Twine("an exception from this call would ") +
              (hasHandler(Invoke) ? "be caught" : "run a destructor") +
              ", and no device unwinds the stack",
          "return the error as a value; an exception that is not caught ends "
          "the work-item");
}

void lowerExceptions(Job &J) {
  if (none_of(J.M, std::mem_fn(&Function::hasPersonalityFn)))
    return;
  refuseUnwinding(J);
  for (Function &F : J.M) {
    if (!F.hasPersonalityFn())
      continue;
    SmallVector<InvokeInst *> Invokes;
    for (BasicBlock &Block : F)
      if (auto *Invoke = dyn_cast<InvokeInst>(&Block.back()))
        Invokes.push_back(Invoke);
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
