// Expands the float intrinsics that an emitter refuses or gets wrong, and those
// that have an illegal integer as an operand or a result.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Replace.h"
#include "Legalize/Limbs/Float.h"
#include "Legalize/Steps.h"
#include "Support/Compat.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace spirv_legalize {

static bool isAlwaysLowered(Intrinsic::ID Id) {
  return is_contained<Intrinsic::ID>(
      {Intrinsic::minimum, Intrinsic::maximum, compat::MinimumNumber,
       compat::MaximumNumber, Intrinsic::ldexp, Intrinsic::powi,
       Intrinsic::lround, Intrinsic::llround, Intrinsic::lrint,
       Intrinsic::llrint},
      Id);
}

static bool isFloatIntrinsic(Intrinsic::ID Id) {
  return isAlwaysLowered(Id) || Id == Intrinsic::fptosi_sat ||
         Id == Intrinsic::fptoui_sat || Id == Intrinsic::is_fpclass;
}

/// -0 is less than +0. A NaN wins, or loses if SkipsNaN.
static Value *chooseExtreme(LimbBuilder &B, Value *X, Value *Y, bool Least,
                            bool SkipsNaN) {
  Value *Better = Least ? B.CreateFCmpOLT(X, Y) : B.CreateFCmpOGT(X, Y);
  Value *Negative = B.CreateIsNeg(bitsOfFloat(B, X));
  Value *Equal = B.CreateFCmpOEQ(X, Y);
  Better = B.select(Equal, Least ? Negative : B.CreateNot(Negative), Better);
  Value *Decider = SkipsNaN ? Y : X;
  return B.select(B.bitOr(Better, B.CreateFCmpUNO(Decider, Decider)), X, Y);
}

static Value *testClass(LimbBuilder &B, Value *V, FPClassTest Mask) {
  const fltSemantics &Format = V->getType()->getFltSemantics();
  unsigned Bits = bitsOf(V);
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  // By magnitude, each class starts where the one before it ends.
  const std::tuple<FPClassTest, FPClassTest, APInt> Classes[] = {
      {fcPosZero, fcNegZero, APInt(Bits, 0)},
      {fcPosSubnormal, fcNegSubnormal, APInt(Bits, 1)},
      {fcPosNormal, fcNegNormal,
       APFloat::getSmallestNormalized(Format).bitcastToAPInt()},
      {fcPosInf, fcNegInf, Infinity},
      {fcSNan, fcSNan, Infinity + 1},
      {fcQNan, fcQNan, APFloat::getQNaN(Format).bitcastToAPInt()}};
  Value *Pattern = bitsOfFloat(B, V);
  Value *Negative = B.CreateIsNeg(Pattern),
        *Positive = B.CreateIsNotNeg(Pattern);
  Value *Magnitude =
      B.bitAnd(Pattern, B.getInt(APInt::getSignedMaxValue(Bits)));
  Value *Result = nullptr, *Before = nullptr;
  for (const auto &[IfPositive, IfNegative, Start] : Classes) {
    Value *Holds = Mask & IfPositive
                       ? (Mask & IfNegative ? B.getTrue() : Positive)
                       : (Mask & IfNegative ? Negative : B.getFalse());
    if (Holds != Before)
      Result =
          B.select(B.compare(CmpInst::ICMP_UGE, Magnitude, B.getInt(Start)),
                   Holds, Result);
    Before = Holds;
  }
  return Result;
}

static Value *scale(LimbBuilder &B, Builtin Id, Value *X, Value *Exponent) {
  Value *Wide = atLeastFloat(B, X);
  return B.CreateFPTrunc(
      callBuiltin(B, Id, Wide->getType(), {Wide, Exponent}, "s"), X->getType());
}

static Value *lowerFloatIntrinsic(LimbBuilder &B, Instruction &I) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  switch (Intrinsic::ID Id = intrinsicOf(I)) {
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return chooseExtreme(B, X, Y, Id == Intrinsic::minimum, false);
  case compat::MinimumNumber:
  case compat::MaximumNumber:
    return chooseExtreme(B, X, Y, Id == compat::MinimumNumber, true);
  case Intrinsic::is_fpclass:
    return testClass(B, X, FPClassTest(cast<ConstantInt>(Y)->getZExtValue()));
  case Intrinsic::ldexp:
    return scale(B, Builtin::Ldexp, X, clampExponent(B, Y));
  case Intrinsic::powi: {
    if (bitsOf(Y) <= 32)
      return scale(B, Builtin::Pown, X, clampExponent(B, Y));
    // The sign of a power depends on the lowest bit, so that one is kept.
    Value *Odd = B.CreateZExt(B.CreateTrunc(Y, B.getInt1Ty()), B.getInt32Ty());
    Value *Even = B.bitAnd(clampExponent(B, Y), B.getInt32(~1U));
    return scale(B, Builtin::Pown, X, B.bitOr(Even, Odd));
  }
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return floatToIntegerSaturating(B, X, I.getType(),
                                    Id == Intrinsic::fptosi_sat);
  default:
    bool TiesAway = Id == Intrinsic::lround || Id == Intrinsic::llround;
    // Out of range, the result is some number, and not poison.
    return floatToIntegerSaturating(
        B,
        B.CreateUnaryIntrinsic(TiesAway ? Intrinsic::round : Intrinsic::rint,
                               atLeastFloat(B, X)),
        I.getType(), /*Signed=*/true);
  }
}

static bool mayMeetBothZeros(Instruction &I) {
  return is_contained({Intrinsic::minnum, Intrinsic::maxnum}, intrinsicOf(I)) &&
         !I.hasNoSignedZeros() &&
         none_of(cast<CallInst>(I).args(), [](Value *X) {
           return PatternMatch::match(X, PatternMatch::m_NonZeroFP());
         });
}

/// OpenCL's fmin and fmax may give either of two zeros. Equal numbers differ at
/// most in their signs, which `or` and `and` put in order.
static Value *orderZeros(LimbBuilder &B, Instruction &I) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  Instruction *Either = B.Insert(I.clone());
  Either->setHasNoSignedZeros(true);
  Type *BitsTy = I.getType()->getWithNewType(B.getIntNTy(bitsOf(X)));
  Value *Left = B.CreateBitCast(X, BitsTy), *Right = B.CreateBitCast(Y, BitsTy);
  Value *Ordered = B.CreateBitCast(intrinsicOf(I) == Intrinsic::minnum
                                       ? B.CreateOr(Left, Right)
                                       : B.CreateAnd(Left, Right),
                                   I.getType());
  return B.CreateSelect(B.CreateFCmpOEQ(X, Y), Ordered, Either);
}

void lowerFloatIntrinsics(Job &J) {
  replaceInstructions(J, mayMeetBothZeros, orderZeros);
  replaceScalars(
      J,
      [&](Instruction &I) {
        Intrinsic::ID Id = intrinsicOf(I);
        if (!Id || !isFloatIntrinsic(Id))
          return false;
        if (Id == Intrinsic::is_fpclass)
          // The back end tests the bits in one integer.
          return J.Target.suffers(Fault::FloatClasses) ||
                 J.Target.suffers(Fault::OldFloatClasses) ||
                 J.Types.hasIllegalType(I) ||
                 I.getOperand(0)->getType()->getScalarType()->isBFloatTy() ||
                 bitsOf(I.getOperand(0)) > J.Target.LimbBits;
        return isAlwaysLowered(Id) || J.Target.suffers(Fault::OldSaturation) ||
               (Id == Intrinsic::fptoui_sat &&
                J.Target.suffers(Fault::SaturatedNans)) ||
               J.Types.hasIllegalType(I) ||
               I.getType()->isIntOrIntVectorTy(1) ||
               I.getOperand(0)->getType()->getScalarType()->isHalfTy();
      },
      lowerFloatIntrinsic);
}

} // namespace spirv_legalize
