#include "Legalize/Floats/SoftFloat.h"

using namespace llvm;

namespace spirv_legalize {

Value *SoftFloat::compare(CmpInst::Predicate Holds, Value *X, Value *Y) {
  auto Key = [&](Value *V) {
    Value *Size = sizeOf(V), *IsPositive = B.CreateIsNull(signOf(V));
    return B.select(IsPositive, Size, B.CreateNeg(Size));
  };
  // A predicate has a bit for each of equal, greater, less and unordered.
  static constexpr CmpInst::Predicate ByBits[] = {
      CmpInst::ICMP_EQ,  CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
      CmpInst::ICMP_SLT, CmpInst::ICMP_SLE, CmpInst::ICMP_NE};
  unsigned Ordered = Holds & CmpInst::FCMP_ORD;
  Value *Left = Key(X), *Right = Key(Y), *First = isNaN(X);
  Value *Result = Ordered % CmpInst::FCMP_ORD
                      ? B.CreateICmp(ByBits[Ordered - 1], Left, Right)
                      : B.getInt1(Ordered);
  return B.select(B.bitOr(First, isNaN(Y)),
                  B.getInt1(Holds & CmpInst::FCMP_UNO), Result);
}

Value *SoftFloat::roundToInteger(Value *X, RoundingMode Mode) {
  Value *Size = sizeOf(X), *Sign = signOf(X), *Exponent = exponentOf(Size),
        *Zero = constantLike(X, 0), *Lowest = constantLike(X, 1);
  Value *Half = B.getInt(APInt(Width, Bias - 1) << (Precision - 1)),
        *One = B.add(Half, bit(Precision - 1));
  Value *Fractional =
      least(B.CreateBinaryIntrinsic(Intrinsic::usub_sat,
                                    B.getInt32(Bias + Precision - 1), Exponent),
            B.getInt32(Precision));
  Value *Unit = shiftLeft(Lowest, Fractional), *Mask = B.sub(Unit, Lowest),
        *Nudge = Zero, *ReachesOne = B.getFalse();
  if (Mode == RoundingMode::NearestTiesToAway) {
    Nudge = B.lshr(Unit, 1);
    ReachesOne = B.CreateICmpUGE(Size, Half);
  } else if (Mode == RoundingMode::NearestTiesToEven) {
    // Between 1 and 2, that bit is the lowest of the bias, which is odd too.
    Value *IsEven = B.CreateIsNull(B.bitAnd(Size, Unit)),
          *Less = B.lshr(Mask, 1);
    Nudge = B.select(IsEven, Less, B.lshr(Unit, 1));
    ReachesOne = B.CreateICmpUGT(Size, Half);
  } else if (Mode != RoundingMode::TowardZero) {
    Value *GoesOutward = Mode == RoundingMode::TowardPositive
                             ? B.CreateIsNull(Sign)
                             : B.CreateIsNotNull(Sign);
    Nudge = B.select(GoesOutward, Mask, Zero);
    ReachesOne = B.bitAnd(GoesOutward, B.CreateIsNotNull(Size));
  }
  Value *Nudged = B.add(Size, Nudge),
        *Large = B.bitAnd(Nudged, B.CreateNot(Mask)),
        *Small = B.select(ReachesOne, One, Zero);
  return quietIfNaN(
      B.bitOr(Sign, B.select(B.CreateICmpULT(Size, One), Small, Large)));
}

Value *SoftFloat::scale(Value *X, Value *Power) {
  return branch(
      isSpecial(X), [&] { return quietIfNaN(X); },
      [&] {
        Unpacked Number = unpack(X);
        int Limit = 4 * Bias + Precision;
        Value *Bounded =
            B.CreateBinaryIntrinsic(Intrinsic::smin, Power, B.getInt32(Limit));
        Bounded = B.CreateBinaryIntrinsic(
            Intrinsic::smax, Bounded,
            ConstantInt::getSigned(Power->getType(), -Limit));
        Number.Exponent = B.add(Number.Exponent, Bounded);
        return packWide(signOf(X), Number);
      });
}

Value *SoftFloat::convert(SoftFloat &From, Value *X) {
  Type *Both = B.getIntNTy(std::max(Width, From.Width));
  auto Moved = [&](Value *V, unsigned Old, unsigned New) {
    V = B.CreateZExt(V, Both);
    return B.CreateTrunc(Old < New ? B.shl(V, New - Old) : B.lshr(V, Old - New),
                         Word);
  };
  Value *Sign = Moved(From.signOf(X), From.SignAt, SignAt);
  auto Special = [&] {
    Value *Size = B.select(From.isFinite(X), constantLike(Sign, 0), infinity());
    Value *Payload = quiet(sizeOf(Moved(X, From.Precision, Precision)));
    return B.bitOr(Sign, B.select(From.isNaN(X), Payload, Size));
  };
  return branch(From.isSpecial(X), Special, [&] {
    Unpacked Number = From.unpack(X);
    Value *Exponent = B.add(
        Number.Exponent,
        ConstantInt::getSigned(B.getInt32Ty(), int(Bias) - int(From.Bias)));
    return packWide(Sign,
                    {Exponent, B.shl(B.CreateZExt(Number.Significand, Both),
                                     Both->getIntegerBitWidth() - From.Width)});
  });
}

Value *SoftFloat::fromInteger(Value *Number, bool Signed) {
  Number = B.CreateIntCast(Number, B.getIntNTy(std::max(Width, bitsOf(Number))),
                           Signed);
  return branch(
      B.CreateIsNull(Number), [&] { return ConstantInt::get(Word, 0); },
      [&] {
        Value *Mask = Signed ? B.signOf(Number) : constantLike(Number, 0),
              *Sign = signOf(B.CreateTrunc(Mask, Word));
        return normalize(Sign, {B.getInt32(Bias + bitsOf(Number) - 1),
                                B.negateIf(Mask, Number)});
      });
}

Value *SoftFloat::toInteger(Value *X, Type *Ty) {
  unsigned Bits = std::max(Width, Ty->getIntegerBitWidth());
  Value *Exponent = exponentOf(sizeOf(X)),
        *Top = B.bitOr(B.shl(X, Width - Precision), bit(Width - 1));
  Top = B.shl(B.CreateZExt(Top, B.getIntNTy(Bits)), Bits - Width);
  Value *Distance =
      least(B.sub(B.getInt32(Bias + Bits - 1), Exponent), B.getInt32(Bits - 1));
  Value *Size = B.CreateTrunc(
      B.CreateLShr(Top, B.CreateZExt(Distance, Top->getType())), Ty);
  Size = B.select(B.CreateICmpULT(Exponent, B.getInt32(Bias)),
                  constantLike(Size, 0), Size);
  return B.negateIf(B.CreateSExt(B.CreateIsNotNull(signOf(X)), Ty), Size);
}

} // namespace spirv_legalize
