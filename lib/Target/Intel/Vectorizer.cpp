// Intel's CPU runtime runs several work-items in the lanes of a vector. Its
// vectorizer lets them share a variable whose address it loses sight of, or
// that each item chooses for itself. It also takes a vote through local memory
// wrongly, stops a whole vector in lockstep once one of its items has failed,
// and crashes on a choice between calls that return aggregates.

#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Effects.h"
#include "Kernel/Marks.h"
#include "Kernel/VaryingValues.h"
#include "Support/Functions.h"
#include "Target/Steps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool isPrivate(const Value *V) {
  return V->getType()->isPointerTy() &&
         V->getType()->getPointerAddressSpace() == PrivateSpace &&
         !isa<Constant>(V);
}

static bool hidesStackAddress(Instruction &I) {
  return isa<StoreInst, PtrToIntInst, AddrSpaceCastInst, ReturnInst>(I) &&
         I.getNumOperands() && isPrivate(I.getOperand(0)) &&
         !I.getMetadata(FoldedAwayMark);
}

static bool choosesVariable(Instruction &I) {
  if (!isa<PHINode, SelectInst>(I) || !isPrivate(&I))
    return false;
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(&I, Objects);
  return Objects.size() > 1;
}

static bool isUsedOnlyInPlace(Instruction &Choice) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(&Choice, Objects);
  return all_of(Objects, [&](const Value *Object) {
    PointerUses Uses(const_cast<Value &>(*Object));
    return !Uses.Escapes &&
           none_of(Uses.Derived, [](Value *V) { return isa<Argument>(V); });
  });
}

/// A choice that all items make alike is safe, as where two rows change places
/// in each iteration, unless a callee gets one of the variables. Only a kernel
/// shows that.
static DenseSet<Value *> findDivergentChoices(Module &M) {
  DenseSet<Value *> Choices;
  for (Function &F : M) {
    auto Own = to_vector(
        make_filter_range(make_pointer_range(instructions(F)),
                          [](Instruction *I) { return choosesVariable(*I); }));
    if (!Own.empty() && isKernel(F)) {
      ValueSet Varying =
          findPossiblyVarying(F, PostDominatorTree(F), SharedLoads::AreUniform,
                              [](BasicBlock *) { return false; });
      erase_if(Own, [&](Instruction *I) {
        return !Varying.contains(I) && isUsedOnlyInPlace(*I);
      });
    }
    Choices.insert(Own.begin(), Own.end());
  }
  return Choices;
}

static bool misleadsVectorizer(Instruction &I) {
  if (isCollective(I) && I.getFunction()->getMetadata(LockstepMark))
    return true;
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isVolatile() && !Load->getMetadata(DecoyMark) &&
           Load->getPointerAddressSpace() == LocalSpace;
  if (isa<CallInst>(I))
    return I.getType()->isAggregateType() && !isa<IntrinsicInst>(I) &&
           !callsBuiltin(I);
  return hidesStackAddress(I);
}

/// The runtime does not vectorize a kernel that claims to use vectors itself.
/// To other drivers the claim is only a hint. Returns whether it is new.
static bool claimVectors(Function &Kernel) {
  IRBuilder<> B(Kernel.getContext());
  MDNode *Hint = MDNode::get(B.getContext(),
                             {ConstantAsMetadata::get(UndefValue::get(
                                  FixedVectorType::get(B.getFloatTy(), 4))),
                              ConstantAsMetadata::get(B.getInt32(0))});
  bool IsNew = Kernel.getMetadata("vec_type_hint") != Hint;
  Kernel.setMetadata("vec_type_hint", Hint);
  return IsNew;
}

void stopVectorizer(Job &J) {
  DenseSet<Value *> Choices = findDivergentChoices(J.M);
  auto Misleads = [&](Instruction &I) {
    return misleadsVectorizer(I) || Choices.contains(&I);
  };
  FunctionSet AtRisk = functionsReaching(J.M, Misleads);
  auto IsCause = [&](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    return Misleads(I) || (Call && AtRisk.contains(Call->getCalledFunction()));
  };
  for (Function *F : AtRisk)
    if (isKernel(*F) && claimVectors(*F))
      J.markCause(*find_if(instructions(*F), IsCause), "vectorizer hint");
}

} // namespace spirv_legalize
