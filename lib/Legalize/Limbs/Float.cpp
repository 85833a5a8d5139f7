#include "Legalize/Limbs/Float.h"
#include "Legalize/Limbs/Count.h"

using namespace llvm;

namespace spirv_legalize {
namespace {

struct Format {
  unsigned Bits;
  /// With the leading one that is not stored.
  unsigned Precision;
  unsigned Bias;

  explicit Format(const Type *Ty)
      : Bits(Ty->getScalarSizeInBits()),
        Precision(APFloat::semanticsPrecision(Ty->getFltSemantics())),
        Bias(APFloat::semanticsMaxExponent(Ty->getFltSemantics())) {}

  unsigned exponentBits() const { return Bits - Precision; }
};

} // namespace

/// The bits of the float nearest to Magnitude, which is at least as wide.
static Value *encode(LimbBuilder &B, Value *Magnitude, Format F,
                     unsigned LimbBits) {
  unsigned Width = bitsOf(Magnitude), Dropped = F.exponentBits();
  Type *BitsTy = B.getIntNTy(F.Bits);
  Value *Zeros = countLeadingZeros(B, Magnitude, LimbBits);
  Value *InRange = B.bitAnd(Zeros, B.getInt32(PowerOf2Ceil(Width) - 1));
  Value *Aligned = B.CreateShl(
      Magnitude, B.CreateZExtOrTrunc(InRange, Magnitude->getType()));

  Value *Top = B.field(Aligned, Width - F.Bits, BitsTy);
  Value *Mantissa = B.lshr(Top, Dropped);
  Value *BreaksTie = B.bitAnd(Mantissa, constantLike(Top, 1));
  if (Width > F.Bits) {
    Value *Below = B.CreateTrunc(Aligned, B.getIntNTy(Width - F.Bits));
    BreaksTie =
        B.bitOr(BreaksTie, B.CreateZExt(B.CreateIsNotNull(Below), BitsTy));
  }
  Value *Rest = B.bitAnd(Top, constantLike(Top, (1U << Dropped) - 1));
  Rest = B.add(Rest, constantLike(Top, (1U << (Dropped - 1)) - 1));
  Value *RoundUp = B.lshr(B.add(Rest, BreaksTie), Dropped);

  // The leading one adds 1 to the exponent, as does a carry out of the
  // rounding.
  Value *Exponent = B.sub(B.getInt32(Width + F.Bias - 2), Zeros);
  Value *Bits = B.shl(B.CreateZExtOrTrunc(Exponent, BitsTy), F.Precision - 1);
  Bits = B.add(B.add(Bits, Mantissa), RoundUp);
  if (Width > F.Bias + 1) {
    Value *Infinity =
        B.getInt(APInt::getBitsSet(F.Bits, F.Precision - 1, F.Bits - 1));
    Value *TooLarge = B.CreateICmpULT(Zeros, B.getInt32(Width - F.Bias - 1));
    Bits = B.select(TooLarge, Infinity, Bits);
  }
  return B.select(B.CreateICmpEQ(Zeros, B.getInt32(Width)),
                  constantLike(Bits, 0), Bits);
}

Value *integerToFloat(LimbBuilder &B, Value *V, Type *FloatTy, bool Signed,
                      unsigned LimbBits) {
  Format F(FloatTy);
  unsigned Width = std::max<unsigned>(alignTo(bitsOf(V), LimbBits), F.Bits);
  V = B.CreateIntCast(V, B.getIntNTy(Width), Signed);
  Value *Sign = Signed ? B.signOf(V) : constantLike(V, 0);
  Value *Bits = encode(B, B.negateIf(Sign, V), F, LimbBits);
  Value *SignBit = B.shl(B.CreateTrunc(Sign, Bits->getType()), F.Bits - 1);
  return B.CreateBitCast(B.bitOr(Bits, SignBit), FloatTy);
}

Value *floatToInteger(LimbBuilder &B, Value *V, Type *IntTy, bool Signed) {
  Format F(V->getType());
  // No finite value has more than Bias + 1 bits.
  unsigned Width = std::max(
      F.Bits,
      std::min<unsigned>(alignTo(IntTy->getIntegerBitWidth(), 32), F.Bias + 1));
  Type *WorkTy = B.getIntNTy(Width);
  Value *Bits = B.CreateBitCast(V, B.getIntNTy(F.Bits));
  Value *Exponent = B.bitAnd(B.field(Bits, F.Precision - 1, B.getInt32Ty()),
                             B.getInt32((1U << F.exponentBits()) - 1));
  Value *Mantissa = B.bitOr(B.shl(Bits, F.exponentBits()),
                            B.getInt(APInt::getSignMask(F.Bits)));

  Value *AtTop = B.shl(B.CreateZExt(Mantissa, WorkTy), Width - F.Bits);
  Value *Distance = B.bitAnd(B.sub(B.getInt32(Width - 1 + F.Bias), Exponent),
                             B.getInt32(PowerOf2Ceil(Width) - 1));
  Value *Magnitude = B.CreateLShr(AtTop, B.CreateZExtOrTrunc(Distance, WorkTy));
  Magnitude = B.select(B.CreateICmpULT(Exponent, B.getInt32(F.Bias)),
                       constantLike(Magnitude, 0), Magnitude);
  Magnitude = B.CreateZExtOrTrunc(Magnitude, IntTy);
  if (!Signed)
    return Magnitude;
  return B.negateIf(B.CreateSExtOrTrunc(B.signOf(Bits), IntTy), Magnitude);
}

Value *floatToIntegerSaturating(LimbBuilder &B, Value *V, Type *IntTy,
                                bool Signed) {
  unsigned Bits = IntTy->getIntegerBitWidth();
  Type *FloatTy = V->getType();
  // A power of two is exact, or else infinite, which serves as well.
  APFloat Limit = scalbn(APFloat(FloatTy->getFltSemantics(), 1), Bits - Signed,
                         APFloat::rmNearestTiesToEven);
  Value *Zero = ConstantFP::get(FloatTy, 0);
  Value *Upper = ConstantFP::get(FloatTy, Limit);
  Value *Lower = Signed ? ConstantFP::get(FloatTy, -Limit) : Zero;

  Value *Above = B.CreateFCmpOGT(V, Lower);
  Value *InRange = B.bitAnd(Above, B.CreateFCmpOLT(V, Upper));
  Value *Result =
      B.CreateCast(Signed ? Instruction::FPToSI : Instruction::FPToUI,
                   B.select(InRange, V, Zero), IntTy);
  APInt Max =
      Signed ? APInt::getSignedMaxValue(Bits) : APInt::getMaxValue(Bits);
  Result = B.select(B.CreateFCmpOGE(V, Upper), B.getInt(Max), Result);
  if (!Signed)
    return Result;
  return B.select(B.CreateFCmpOLE(V, Lower), B.getInt(~Max), Result);
}

Value *clampExponent(LimbBuilder &B, Value *Exponent) {
  if (bitsOf(Exponent) > 32)
    for (auto [Id, Bound] : {std::pair(Intrinsic::smin, INT32_MAX),
                             std::pair(Intrinsic::smax, INT32_MIN)})
      Exponent = B.CreateBinaryIntrinsic(
          Id, Exponent, ConstantInt::getSigned(Exponent->getType(), Bound));
  return B.CreateSExtOrTrunc(Exponent, B.getInt32Ty());
}

} // namespace spirv_legalize
