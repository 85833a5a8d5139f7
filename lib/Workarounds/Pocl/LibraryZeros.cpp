// OpenCL prescribes the sign of a zero that these functions give, and pocl has
// it wrong. For example, `cospi(0.5)` is +0 and `sinpi(-1)` is -0.

#include "Floats/Steps.h"
#include "Workarounds/MendResults.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

static Value *signZero(LimbBuilder &B, Instruction &Call) {
  StringRef Name = plainName(Call);
  Value *X = Call.getOperand(0), *Zero = Constant::getNullValue(X->getType());
  if (Name == "fract")
    return B.CreateSelect(B.CreateFCmpOEQ(X, Zero), X, &Call);
  Value *Sign = Name == "cospi" ? Zero : X;
  if (Name == "tanpi") {
    // At an odd number, the tangent's zero has the other sign.
    Value *Halved = B.CreateFMul(X, ConstantFP::get(X->getType(), 0.5));
    Value *IsOdd = B.CreateFCmpONE(
        Halved, B.CreateUnaryIntrinsic(Intrinsic::floor, Halved));
    Sign = B.CreateSelect(IsOdd, B.CreateFNeg(X), X);
  }
  return B.CreateSelect(B.CreateFCmpOEQ(&Call, Zero),
                        B.CreateCopySign(Zero, Sign), &Call);
}

void signLibraryZeros(Job &J) {
  mendResults(
      J,
      [](Instruction &I) {
        return is_contained({"atanpi", "cospi", "fract", "sinpi", "tanpi"},
                            plainName(I)) &&
               I.getType()->isFPOrFPVectorTy() && !I.hasNoSignedZeros();
      },
      signZero);
}

} // namespace spirv_legalize
