// OpenCL prescribes the sign of a zero that these functions give, and pocl has
// it wrong. For example, `cospi(0.5)` is +0 and `sinpi(-1)` is -0.

#include "Kernel/Builtins.h"
#include "Target/MendResults.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static Value *signZero(LimbBuilder &B, Instruction &Call) {
  Value *X = Call.getOperand(0), *Zero = Constant::getNullValue(X->getType());
  if (calls<Builtin::Fract>(Call))
    return signFraction(B, Call);
  Value *Sign = calls<Builtin::CosPi>(Call) ? Zero : X;
  if (calls<Builtin::TanPi>(Call)) {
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
        return calls<Builtin::AtanPi, Builtin::CosPi, Builtin::Fract,
                     Builtin::SinPi, Builtin::TanPi>(I) &&
               !I.hasNoSignedZeros();
      },
      signZero);
}

} // namespace spirv_legalize
