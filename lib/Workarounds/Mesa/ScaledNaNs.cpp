// Mesa's ldexp makes a NaN infinite, if it is a double.

#include "Floats/Steps.h"
#include "Workarounds/MendResults.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

void keepScaledNaNs(Job &J) {
  mendResults(
      J,
      [&](Instruction &I) {
        Type *Ty = I.getType()->getScalarType();
        return Ty->isDoubleTy() && !J.Target.emulates(Ty) &&
               (plainName(I) == "ldexp" || intrinsicOf(I) == Intrinsic::ldexp);
      },
      [](LimbBuilder &B, Instruction &Call) {
        Value *X = Call.getOperand(0);
        return B.CreateSelect(B.CreateFCmpUNO(X, X), X, &Call);
      });
}

} // namespace spirv_legalize
