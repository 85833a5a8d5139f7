// Intrinsics that only an optimizer reads, and that an emitter would refuse.

#include "Lower/Replace.h"
#include "Prepare/Steps.h"
#include "Support/Compat.h"
#include "Target/Intrinsics.h"

using namespace llvm;

namespace spirv_legalize {

static Value *dropHint(Instruction &I) {
  Type *Ty = I.getType();
  switch (intrinsicOf(I)) {
  case Intrinsic::objectsize:
    return isZero(I.getOperand(1)) ? Constant::getAllOnesValue(Ty)
                                   : Constant::getNullValue(Ty);
  case compat::AllowRuntimeCheck:
  case compat::AllowUBSanCheck:
    return Constant::getAllOnesValue(Ty);
  case Intrinsic::invariant_start:
    return Constant::getNullValue(Ty);
  default:
    return Ty->isVoidTy() ? nullptr : I.getOperand(0);
  }
}

void dropHints(Job &J) {
  replaceInstructions(
      J, [](Instruction &I) { return ruleOf(I) == IntrinsicRule::Dropped; },
      [](LimbBuilder &, Instruction &I) { return dropHint(I); });
}

} // namespace spirv_legalize
