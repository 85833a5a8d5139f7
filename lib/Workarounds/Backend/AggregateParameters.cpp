// Back ends 20 and 21 can type only one aggregate in a signature, and a wide
// integer travels as one. Such parameters go by pointer instead.

#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"

using namespace llvm;

namespace spirv_legalize {

static bool travelsAsAggregate(const Legality &Types, Type *Ty) {
  if (Ty->isIntegerTy())
    return Ty->getIntegerBitWidth() > Types.LimbBits;
  return Ty->isAggregateType() || !Types.isLegal(Ty);
}

static bool needsLowering(const Job &J, Function &F) {
  if (isKernel(F) || F.isIntrinsic() || isBuiltin(F) || F.isVarArg() ||
      F.hasAddressTaken())
    return false;
  return count_if(F.getFunctionType()->subtypes(), [&](Type *Ty) {
           return travelsAsAggregate(J.Types, Ty);
         }) > 1;
}

static AttributeList withoutMoved(AttributeList Attributes,
                                  ArrayRef<unsigned> Moved,
                                  LLVMContext &Context) {
  for (unsigned At : Moved)
    Attributes = Attributes.removeParamAttributes(Context, At);
  return Attributes.removeFnAttribute(Context, Attribute::Memory)
      .removeFnAttribute(Context, Attribute::Speculatable);
}

static void passByPointer(Job &J, Function &Old) {
  IRBuilder<> B(Old.getContext());
  SmallVector<Type *> Params(Old.getFunctionType()->params());
  SmallVector<unsigned> Moved;
  for (auto [At, Ty] : enumerate(Params))
    if (travelsAsAggregate(J.Types, Ty)) {
      J.markRewritten("aggregate parameter", Ty);
      Moved.push_back(At);
      Ty = B.getPtrTy();
    }
  Function *New = moveToNewFunction(
      Old, FunctionType::get(Old.getReturnType(), Params, false));
  New->setAttributes(withoutMoved(Old.getAttributes(), Moved, B.getContext()));
  for (auto [From, To] : zip_equal(Old.args(), New->args())) {
    if (From.use_empty())
      continue;
    insertAfterDefinition(B, &To);
    From.replaceAllUsesWith(From.getType() == To.getType()
                                ? cast<Value>(&To)
                                : B.CreateLoad(From.getType(), &To));
  }
  for (CallInst *Call : callsTo(Old)) {
    J.markChanged(*Call->getFunction());
    B.SetInsertPoint(Call);
    SmallVector<Value *> Args(Call->args());
    for (unsigned At : Moved) {
      Type *Ty = Args[At]->getType();
      Value *Variable =
          createVariable(B, Ty, J.Types.ModuleLayout.getABITypeAlign(Ty));
      B.CreateStore(std::exchange(Args[At], Variable), Variable);
    }
    CallInst *Replacement = recreateCall(B, *Call, New, Args);
    Replacement->setAttributes(
        withoutMoved(Call->getAttributes(), Moved, B.getContext()));
    Call->replaceAllUsesWith(Replacement);
    Call->eraseFromParent();
  }
  Old.eraseFromParent();
}

void lowerAggregateParameters(Job &J) {
  if (!J.Target.has(Quirk::SeveralAggregates))
    return;
  for (Function &F : make_early_inc_range(J.M))
    if (needsLowering(J, F))
      passByPointer(J, F);
}

} // namespace spirv_legalize
