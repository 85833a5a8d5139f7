// Back ends 20 and 21 can type only one aggregate in a signature, and a wide
// integer travels as one. Such parameters go by pointer instead.

#include "Kernel/Builtins.h"
#include "Support/Functions.h"
#include "Support/Signatures.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool travelsAsAggregate(const Legality &Types, Type *Ty) {
  if (Ty->isIntegerTy() || (Ty->isFloatingPointTy() && !Types.isLegal(Ty)))
    return Ty->getScalarSizeInBits() > Types.LimbBits;
  return Ty->isAggregateType() || !Types.isLegal(Ty);
}

static bool hasSeveralAggregates(const Job &J, Function &F) {
  if (isKernel(F) || F.isIntrinsic() || isBuiltin(F) || F.isVarArg() ||
      F.hasAddressTaken())
    return false;
  return count_if(F.getFunctionType()->subtypes(), [&](Type *Ty) {
           return travelsAsAggregate(J.Types, Ty);
         }) > 1;
}

static void passByPointer(Job &J, Function &Old) {
  IRBuilder<> B(Old.getContext());
  SmallVector<Type *> Params(Old.getFunctionType()->params());
  for (Type *&Ty : Params)
    if (travelsAsAggregate(J.Types, Ty)) {
      J.markRewritten("aggregate parameter", Ty);
      Ty = B.getPtrTy();
    }
  SignatureChange Change(Old,
                         FunctionType::get(Old.getReturnType(), Params, false));
  forgetMemoryEffects(Change.New);
  for (auto [From, To] : Change.Retyped)
    if (!From->use_empty()) {
      insertAfterDefinition(B, To);
      From->replaceAllUsesWith(B.CreateLoad(From->getType(), To));
    }
  for (CallInst *Call : Change.Calls) {
    J.markChanged(*Call->getFunction());
    B.SetInsertPoint(Call);
    SmallVector<Value *> Args(Call->args());
    for (Argument *From : make_first_range(Change.Retyped)) {
      Type *Ty = From->getType();
      Value *Slot =
          createAlloca(B, Ty, J.Types.ModuleLayout.getABITypeAlign(Ty));
      B.CreateStore(std::exchange(Args[From->getArgNo()], Slot), Slot);
    }
    CallInst *Replacement = Change.recreateCall(B, *Call, Args);
    forgetMemoryEffects(*Replacement);
    Call->replaceAllUsesWith(Replacement);
    Call->eraseFromParent();
  }
}

void passAggregatesByPointer(Job &J) {
  for (Function &F : make_early_inc_range(J.M))
    if (hasSeveralAggregates(J, F))
      passByPointer(J, F);
}

} // namespace spirv_legalize
