// Mesa converts a double to an integer toward zero where `_rte` asks for the
// nearest, and to a float to the nearest where `_rtz` asks for less. It stores
// a double as a half by way of the nearest float, and so rounds twice.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Conversions.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool takesDouble(Instruction &I) {
  return I.getOperand(0)->getType()->getScalarType()->isDoubleTy();
}

static bool isMisrounded(Instruction &I) {
  return calls<Builtin::Convert>(I) && takesDouble(I) &&
         describeCall(I).Rounding == (I.getType()->isFPOrFPVectorTy()
                                          ? RoundingMode::TowardZero
                                          : RoundingMode::NearestTiesToEven);
}

/// A float that gives the same half as X in each rounding mode. The bits that a
/// float lacks are gathered in its last one, and a magnitude far outside the
/// range of halves is brought within that of normal floats.
static Value *floatForHalf(LimbBuilder &B, Value *X) {
  Type *Ty = X->getType(), *BitsTy = Ty->getWithNewType(B.getInt64Ty());
  auto BitsOf = [&](double Number) {
    return ConstantInt::get(BitsTy, APFloat(Number).bitcastToAPInt());
  };
  constexpr uint64_t Lacking = (1 << 29) - 1;
  Value *Bits = B.CreateBitCast(X, BitsTy),
        *Magnitude = B.CreateAnd(Bits, INT64_MAX);
  Value *Carry = B.CreateAdd(B.CreateAnd(Magnitude, Lacking),
                             ConstantInt::get(BitsTy, Lacking));
  Value *Odd = B.CreateAnd(B.CreateOr(Magnitude, Carry), ~Lacking);
  Odd = B.CreateBinaryIntrinsic(Intrinsic::umax, Odd, BitsOf(0x1p-100));
  Odd = B.CreateBinaryIntrinsic(Intrinsic::umin, Odd, BitsOf(0x1p100));
  Value *IsNonZero = B.CreateIsNotNull(Magnitude),
        *IsFinite = B.CreateICmpULT(
            Magnitude, BitsOf(std::numeric_limits<double>::infinity()));
  Value *Signed = B.CreateOr(Odd, B.CreateXor(Bits, Magnitude));
  Bits = B.CreateSelect(B.CreateAnd(IsNonZero, IsFinite), Signed, Bits);
  return B.CreateFPTrunc(B.CreateBitCast(Bits, Ty),
                         Ty->getWithNewType(B.getFloatTy()));
}

static bool storesDoubleAsHalf(Instruction &I) {
  return calls<Builtin::VStoreHalf, Builtin::VStoreAlignedHalf>(I) &&
         takesDouble(I);
}

void roundDoublesOnce(Job &J) {
  replaceInstructions(J, isMisrounded, expandConversion);
  replaceInstructions(J, storesDoubleAsHalf,
                      [](LimbBuilder &B, Instruction &I) {
                        return callOverload(B, I, B.getVoidTy(),
                                            {floatForHalf(B, I.getOperand(0)),
                                             I.getOperand(1), I.getOperand(2)});
                      });
}

} // namespace spirv_legalize
