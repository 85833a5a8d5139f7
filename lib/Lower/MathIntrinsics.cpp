// Math that the back end cannot select.

#include "Limbs/Float.h"
#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Support/Compat.h"
#include "Target/Builtins.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace spirv_legalize {

static Value *callOnFloat(LimbBuilder &B, StringRef Builtin, Value *X) {
  Value *Wide = atLeastFloat(B, X);
  return B.CreateFPTrunc(callBuiltin(B, Builtin, Wide->getType(), {Wide}),
                         X->getType());
}

static Value *lower(LimbBuilder &B, Instruction &I) {
  Value *X = I.getOperand(0);
  if (intrinsicOf(I) == Intrinsic::exp10)
    return callOnFloat(B, "exp10", X);
  // Only a signaling NaN is not canonical, and arithmetic quiets it.
  if (intrinsicOf(I) == Intrinsic::canonicalize) {
    Value *Quiet = B.CreateFAdd(X, X);
    return B.select(B.CreateFCmpUNO(X, X), Quiet, X);
  }
  Value *Sine = callOnFloat(B, "sin", X);
  return makePair(B, I.getType(), Sine, callOnFloat(B, "cos", X));
}

void lowerMathIntrinsics(Job &J) {
  replaceScalars(
      J,
      [](Instruction &I) {
        return is_contained<Intrinsic::ID>(
            {Intrinsic::exp10, Intrinsic::canonicalize, compat::SineAndCosine},
            intrinsicOf(I));
      },
      lower);
}

} // namespace spirv_legalize
