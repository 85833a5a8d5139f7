// Makes each alloca a single object, of a type that all devices lay out alike.

#include "Kernel/Limits.h"
#include "Kernel/Replace.h"
#include "Kernel/Storage.h"
#include "Legalize/Steps.h"
#include "Support/Functions.h"

using namespace llvm;

namespace spirv_legalize {

static bool isStackMarker(const Instruction &I) {
  return intrinsicOf(I) == Intrinsic::stacksave ||
         intrinsicOf(I) == Intrinsic::stackrestore;
}

static bool needsStorage(const Job &J, Instruction &I) {
  if (isStackMarker(I))
    return !J.Target.supports(Feature::VariableAllocas);
  auto *Variable = dyn_cast<AllocaInst>(&I);
  if (!Variable)
    return false;
  if (!J.Types.isPortable(Variable->getAllocatedType()))
    return true;
  Value *Count = Variable->getArraySize();
  if (!isa<ConstantInt>(Count))
    return !J.Types.isIndex(Count->getType());
  return Variable->isArrayAllocation() || (!Count->getType()->isIntegerTy(32) &&
                                           !J.Types.isLegal(Count->getType()));
}

static Value *allocateStorage(const Legality &Types, LimbBuilder &B,
                              AllocaInst &Variable) {
  Type *Ty = Variable.getAllocatedType();
  auto *Count = dyn_cast<ConstantInt>(Variable.getArraySize());
  if (Count && !Count->isOne())
    Ty = ArrayType::get(Ty, Count->getLimitedValue());
  Variable.setAllocatedType(
      Types.isPortable(Ty) ? Ty : storageFor(Types, Ty, Variable.getAlign()));
  Variable.setOperand(0, Count ? B.getInt32(1)
                               : B.CreateZExtOrTrunc(Variable.getArraySize(),
                                                     Types.indexType()));
  BasicBlock &Entry = Variable.getFunction()->getEntryBlock();
  if (Count && Variable.getParent() != &Entry)
    Variable.moveBefore(Entry, Entry.begin());
  return &Variable;
}

void lowerAllocaTypes(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return needsStorage(J, I); },
      [&](LimbBuilder &B, Instruction &I) -> Value * {
        if (isStackMarker(I))
          return I.getType()->isVoidTy() ? nullptr
                                         : Constant::getNullValue(I.getType());
        return allocateStorage(J.Types, B, cast<AllocaInst>(I));
      });
}

} // namespace spirv_legalize
