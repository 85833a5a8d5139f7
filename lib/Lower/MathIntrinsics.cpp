// Math that the back end cannot select, and math on half, for which pocl has no
// library.

#include "Limbs/Float.h"
#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Support/Compat.h"
#include "Target/Builtins.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace spirv_legalize {

static bool isHalfMath(Instruction &I) {
  Intrinsic::ID Id = intrinsicOf(I);
  return Id && I.getType()->getScalarType()->isHalfTy() &&
         (isTriviallyVectorizable(Id) || Id == Intrinsic::exp10) &&
         I.getOperand(0)->getType() == I.getType();
}

static Value *withSign(LimbBuilder &B, Value *Magnitude, Value *Sign) {
  Value *Bits = B.bitAnd(bitsOfFloat(B, Magnitude), B.getInt16(0x7fff));
  Bits = B.bitOr(Bits, B.bitAnd(bitsOfFloat(B, Sign), B.getInt16(0x8000)));
  return B.CreateBitCast(Bits, B.getHalfTy());
}

/// X * Y + Z in float, for halves. An inexact sum is made odd, so that rounding
/// it again to half gives what one rounding would.
static Value *fusedRoundedToOdd(LimbBuilder &B, Value *X, Value *Y, Value *Z) {
  Value *Product = B.CreateFMul(X, Y), *Sum = B.CreateFAdd(Product, Z);
  Value *OfZ = B.CreateFSub(Sum, Product);
  Value *Lost = B.CreateFSub(Product, B.CreateFSub(Sum, OfZ));
  Lost = B.CreateFAdd(Lost, B.CreateFSub(Z, OfZ));

  Value *Bits = bitsOfFloat(B, Sum);
  Value *Truncated =
      B.add(Bits, B.signOf(B.bitXor(Bits, bitsOfFloat(B, Lost))));
  Value *Odd =
      B.CreateBitCast(B.bitOr(Truncated, B.getInt32(1)), Sum->getType());
  return B.select(B.CreateFCmpONE(Lost, ConstantFP::get(Sum->getType(), 0)),
                  Odd, Sum);
}

static Value *lowerHalfMath(LimbBuilder &B, CallInst &I) {
  SmallVector<Value *> Args(I.args());
  Intrinsic::ID Id = I.getIntrinsicID();
  if (Id == Intrinsic::fabs || Id == Intrinsic::copysign)
    return withSign(B, Args[0],
                    Id == Intrinsic::fabs ? ConstantFP::get(I.getType(), 0)
                                          : Args[1]);
  for (Value *&Arg : Args)
    Arg = atLeastFloat(B, Arg);
  return B.CreateFPTrunc(Id == Intrinsic::fma || Id == Intrinsic::fmuladd
                             ? fusedRoundedToOdd(B, Args[0], Args[1], Args[2])
                             : B.CreateIntrinsic(B.getFloatTy(), Id, Args),
                         I.getType());
}

static Value *lower(LimbBuilder &B, Instruction &I) {
  if (isHalfMath(I))
    return lowerHalfMath(B, cast<CallInst>(I));
  Value *X = I.getOperand(0);
  if (intrinsicOf(I) == Intrinsic::exp10)
    return callBuiltin(B, "exp10", X->getType(), {X});
  // Only a signaling NaN is not canonical, and arithmetic quiets it.
  if (intrinsicOf(I) == Intrinsic::canonicalize) {
    Value *Quiet = B.CreateFAdd(X, X);
    return B.select(B.CreateFCmpUNO(X, X), Quiet, X);
  }
  Value *Sine = B.CreateUnaryIntrinsic(Intrinsic::sin, X);
  return makePair(B, I.getType(), Sine,
                  B.CreateUnaryIntrinsic(Intrinsic::cos, X));
}

void lowerMathIntrinsics(Job &J) {
  replaceScalars(
      J,
      [](Instruction &I) {
        return isHalfMath(I) || is_contained<Intrinsic::ID>(
                                    {Intrinsic::exp10, Intrinsic::canonicalize,
                                     compat::SineAndCosine},
                                    intrinsicOf(I));
      },
      lower);
}

} // namespace spirv_legalize
