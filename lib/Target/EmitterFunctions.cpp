// For some intrinsics, both emitters add a function to the module, and export
// it, so that two such modules do not link. Their funnel shift also shifts by
// the whole width. These are expanded in place, after the type rewrite, whose
// limbs use them too.

#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static Value *expandByteSwap(LimbBuilder &B, Value *X) {
  unsigned Bits = bitsOf(X);
  for (unsigned Step = 8; Step < Bits; Step *= 2) {
    Value *Mask = ConstantInt::get(
        X->getType(),
        APInt::getSplat(Bits, APInt::getLowBitsSet(2 * Step, Step)));
    Value *Raised = B.CreateShl(B.CreateAnd(X, Mask), Step);
    X = B.CreateOr(Raised, B.CreateAnd(B.CreateLShr(X, Step), Mask));
  }
  return X;
}

/// The half that may move by the whole width does so in two steps.
static Value *funnelShift(LimbBuilder &B, Instruction &I, bool Left) {
  Value *High = I.getOperand(0), *Low = I.getOperand(1),
        *Mask = constantLike(High, bitsOf(High) - 1);
  Value *Amount = B.CreateAnd(I.getOperand(2), Mask),
        *Rest = B.CreateXor(Amount, Mask);
  High = B.CreateShl(Left ? High : B.CreateShl(High, 1), Left ? Amount : Rest);
  return B.CreateOr(High, B.CreateLShr(Left ? B.CreateLShr(Low, 1) : Low,
                                       Left ? Rest : Amount));
}

void expandEmitterFunctions(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return is_contained(
            {Intrinsic::bswap, Intrinsic::fshl, Intrinsic::fshr},
            intrinsicOf(I));
      },
      [](LimbBuilder &B, Instruction &I) {
        return intrinsicOf(I) == Intrinsic::bswap
                   ? expandByteSwap(B, I.getOperand(0))
                   : funnelShift(B, I, intrinsicOf(I) == Intrinsic::fshl);
      });
}

} // namespace spirv_legalize
