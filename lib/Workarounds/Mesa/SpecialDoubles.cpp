// On doubles, Mesa's `ldexp` makes a NaN infinite, and its `sign` of -0 is +0.

#include "Floats/Steps.h"
#include "Workarounds/MendResults.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

void keepSpecialDoubles(Job &J) {
  mendResults(
      J,
      [](Instruction &I) {
        return I.getType()->getScalarType()->isDoubleTy() &&
               (is_contained({"ldexp", "sign"}, plainName(I)) ||
                intrinsicOf(I) == Intrinsic::ldexp);
      },
      [](LimbBuilder &B, Instruction &Call) {
        Value *X = Call.getOperand(0);
        Value *IsKept =
            plainName(Call) == "sign"
                ? B.CreateFCmpOEQ(X, Constant::getNullValue(X->getType()))
                : B.CreateFCmpUNO(X, X);
        return B.CreateSelect(IsKept, X, &Call);
      });
}

} // namespace spirv_legalize
