// Intel's CPU runtime runs several work-items in the lanes of a vector. Its
// vectorizer lets them share a variable whose address it loses sight of, takes
// a vote through local memory wrongly, and crashes on a choice between calls
// that return aggregates. It passes over a kernel that claims to use vectors
// itself, and the claim is only a hint to other drivers.

#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "Target/Marks.h"
#include "Workarounds/Workarounds.h"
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
  if (isa<StoreInst, PtrToIntInst, AddrSpaceCastInst, ReturnInst>(I))
    return I.getNumOperands() && isPrivate(I.getOperand(0)) &&
           !I.getMetadata(FoldedAwayMark);
  if (!isa<PHINode, SelectInst>(I) || !isPrivate(&I))
    return false;
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(&I, Objects);
  return Objects.size() > 1;
}

static bool misleadsVectorizer(Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isVolatile() && !Load->getMetadata(DecoyMark) &&
           Load->getPointerAddressSpace() == LocalSpace;
  if (isa<CallInst>(I))
    return I.getType()->isAggregateType() && !isa<IntrinsicInst>(I) &&
           calledBuiltin(I).empty();
  return hidesStackAddress(I);
}

void stopVectorizer(Job &J) {
  IRBuilder<> B(J.M.getContext());
  MDNode *Hint = MDNode::get(B.getContext(),
                             {ConstantAsMetadata::get(UndefValue::get(
                                  FixedVectorType::get(B.getFloatTy(), 4))),
                              ConstantAsMetadata::get(B.getInt32(0))});
  FunctionSet Misleading = functionsReaching(J.M, misleadsVectorizer);
  for (Function *F : Misleading)
    if (isKernel(*F) && F->getMetadata("vec_type_hint") != Hint) {
      J.markCause(*find_if(instructions(*F),
                           [&](Instruction &I) {
                             auto *Call = dyn_cast<CallInst>(&I);
                             return misleadsVectorizer(I) ||
                                    (Call && Misleading.contains(
                                                 Call->getCalledFunction()));
                           }),
                  "vectorizer hint");
      F->setMetadata("vec_type_hint", Hint);
    }
}

} // namespace spirv_legalize
