// On doubles, Mesa's `ldexp` makes a NaN infinite, and its `sign` of -0 is +0.

#include "Kernel/Builtins.h"
#include "Target/MendResults.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void keepSpecialDoubles(Job &J) {
  mendResults(
      J,
      [](Instruction &I) {
        return I.getType()->getScalarType()->isDoubleTy() &&
               (calls<Builtin::Ldexp, Builtin::Sign>(I) ||
                intrinsicOf(I) == Intrinsic::ldexp);
      },
      [](LimbBuilder &B, Instruction &Call) {
        Value *X = Call.getOperand(0);
        Value *IsKept =
            calls<Builtin::Sign>(Call)
                ? B.CreateFCmpOEQ(X, Constant::getNullValue(X->getType()))
                : B.CreateFCmpUNO(X, X);
        return B.CreateSelect(IsKept, X, &Call);
      });
}

} // namespace spirv_legalize
