// On doubles, Mesa's `ldexp` makes a NaN infinite, and lets a huge exponent
// wrap around. Its `sign` and its `fract` give +0 in place of -0.

#include "Kernel/Builtins.h"
#include "Target/MendResults.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

/// Beyond this, every finite double becomes zero or infinite.
constexpr int64_t MaxExponent = 4096;

static void clampExponent(Instruction &Call) {
  IRBuilder<> B(&Call);
  Value *Exponent = Call.getOperand(1);
  for (auto [Beyond, Bound] : {std::pair(CmpInst::ICMP_SLT, -MaxExponent),
                               std::pair(CmpInst::ICMP_SGT, MaxExponent)}) {
    Constant *Limit = ConstantInt::getSigned(Exponent->getType(), Bound);
    Exponent =
        B.CreateSelect(B.CreateICmp(Beyond, Exponent, Limit), Limit, Exponent);
  }
  Call.setOperand(1, Exponent);
}

static Value *keepSpecial(LimbBuilder &B, Instruction &Call) {
  Value *X = Call.getOperand(0);
  Type *Ty = X->getType();
  if (calls<Builtin::Fract>(Call))
    return signFraction(B, Call);
  if (calls<Builtin::Sign>(Call))
    return B.CreateSelect(B.CreateFCmpOEQ(X, harmlessZero(Ty)), X, &Call);
  if (Call.getOperand(1)->getType()->getScalarSizeInBits() >= 16)
    clampExponent(Call);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), X, &Call);
}

void keepSpecialDoubles(Job &J) {
  mendResults(
      J,
      [](Instruction &I) {
        return I.getType()->getScalarType()->isDoubleTy() &&
               (calls<Builtin::Fract, Builtin::Ldexp, Builtin::Sign>(I) ||
                intrinsicOf(I) == Intrinsic::ldexp);
      },
      keepSpecial);
}

} // namespace spirv_legalize
