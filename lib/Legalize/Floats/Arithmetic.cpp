#include "Legalize/Floats/SoftFloat.h"
#include "Legalize/Limbs/Divide.h"

using namespace llvm;

namespace spirv_legalize {

/// One of them is infinite or a NaN.
Value *SoftFloat::addSpecial(Value *X, Value *Y) {
  Value *SizeX = sizeOf(X),
        *Large = B.select(B.CreateICmpULT(SizeX, sizeOf(Y)), Y, X);
  Value *Cancel = B.CreateICmpEQ(B.bitXor(X, Y), bit(SignAt));
  return B.select(B.bitOr(Cancel, isNaN(Large)), quiet(Large), Large);
}

Value *SoftFloat::add(Value *X, Value *Y) {
  Value *SizeX = sizeOf(X), *Swaps = B.CreateICmpULT(SizeX, sizeOf(Y));
  Value *Large = B.select(Swaps, Y, X), *Small = B.select(Swaps, X, Y);
  auto AddFinite = [&] {
    // The leading one, if any, leaves room for a carry below the top bit.
    auto Split = [&](Value *V) {
      Value *Size = sizeOf(V), *Stored = exponentOf(Size),
            *IsTiny = B.CreateIsNull(Stored);
      Value *Fraction =
          B.bitAnd(V, B.getInt(APInt::getLowBitsSet(Width, Precision - 1)));
      Value *Whole = B.bitOr(
          Fraction, B.select(IsTiny, constantLike(V, 0), bit(Precision - 1)));
      return Unpacked{B.select(IsTiny, B.getInt32(1), Stored),
                      B.shl(Whole, Width - 2 - Precision)};
    };
    Unpacked L = Split(Large), R = Split(Small);
    Value *Aligned =
        shiftRightSticky(R.Significand, B.sub(L.Exponent, R.Exponent));
    Value *Differ = B.CreateIsNotNull(signOf(B.bitXor(X, Y)));
    Value *Sum =
        B.add(L.Significand, B.select(Differ, B.CreateNeg(Aligned), Aligned));
    Value *Shift = least(B.sub(leadingZeros(Sum), B.getInt32(1)), L.Exponent);
    Value *Exponent = B.sub(B.add(L.Exponent, B.getInt32(1)), Shift);
    Value *Sign = signOf(Large),
          *Result = round(Sign, {Exponent, shiftLeft(Sum, Shift)});
    Value *Zero = B.bitAnd(Sign, Small);
    return B.select(B.CreateIsNull(Sum), Zero, Result);
  };
  return branch(isFinite(Large), AddFinite, [&] { return addSpecial(X, Y); });
}

/// One of them is zero, infinite or a NaN.
Value *SoftFloat::multiplySpecial(Value *X, Value *Y) {
  Value *SizeX = sizeOf(X), *SizeY = sizeOf(Y),
        *Swaps = B.CreateICmpULT(SizeX, SizeY);
  Value *Large = B.select(Swaps, SizeY, SizeX),
        *Small = B.select(Swaps, SizeX, SizeY);
  Value *HasZero = B.CreateIsNull(Small);
  Value *Size = B.select(B.bitOr(HasZero, isNaN(Large)), quiet(Large), Large);
  Size = B.select(isFinite(Large), constantLike(X, 0), Size);
  return B.bitOr(signOf(B.bitXor(X, Y)), Size);
}

static Value *fullProduct(LimbBuilder &B, Value *X, Value *Y) {
  Type *Ty = B.getIntNTy(2 * bitsOf(X));
  X = B.CreateZExt(X, Ty);
  return B.CreateMul(X, B.CreateZExt(Y, Ty));
}

Value *SoftFloat::multiply(Value *X, Value *Y) {
  Value *First = isSpecial(X);
  return branch(
      B.bitOr(First, isSpecial(Y)), [&] { return multiplySpecial(X, Y); },
      [&] {
        Unpacked L = unpack(X), R = unpack(Y);
        Value *Product = fullProduct(B, L.Significand, R.Significand),
              *High = B.field(Product, Width, Word);
        Value *Exponent =
                  B.sub(B.add(L.Exponent, R.Exponent), B.getInt32(Bias - 1)),
              *Sign = signOf(B.bitXor(X, Y));
        return packNearTop(
            Sign, {Exponent, sticky(High, B.CreateTrunc(Product, Word))});
      });
}

/// The low word of (X << Amount) / Y, and the remainder. The top bit of Y is
/// set.
std::pair<Value *, Value *>
SoftFloat::divideSignificands(Value *X, Value *Amount, Value *Y) {
  Reciprocal Prepared = reciprocalOf(B, splitIntoLimbs(B, Y, LimbBits).back());
  Prepared.Shift = constantLike(Prepared.Shift, 0);
  auto [Quotient, Rest] = spirv_legalize::divide(
      B, shiftLeft(B.CreateZExt(X, B.getIntNTy(2 * Width)), Amount), Y,
      Prepared);
  return {B.CreateTrunc(Quotient, Word), Rest};
}

Value *SoftFloat::divide(Value *X, Value *Y) {
  Value *Sign = signOf(B.bitXor(X, Y)), *First = isSpecial(X);
  auto Special = [&] {
    Value *SizeX = sizeOf(X), *SizeY = sizeOf(Y),
          *IsSmaller = B.CreateICmpULT(SizeX, SizeY);
    Value *Large = B.select(IsSmaller, SizeY, SizeX),
          *AreAlike = B.CreateICmpEQ(SizeX, SizeY);
    Value *Size = B.select(IsSmaller, constantLike(X, 0), infinity());
    return B.bitOr(
        Sign, B.select(B.bitOr(AreAlike, isNaN(Large)), quiet(Large), Size));
  };
  return branch(B.bitOr(First, isSpecial(Y)), Special, [&] {
    Unpacked L = unpack(X), R = unpack(Y);
    auto [Quotient, Rest] =
        divideSignificands(L.Significand, B.getInt32(Width - 1), R.Significand);
    return packNearTop(Sign,
                       {B.add(B.sub(L.Exponent, R.Exponent), B.getInt32(Bias)),
                        sticky(Quotient, Rest)});
  });
}

Value *SoftFloat::remainder(Value *X, Value *Y) {
  Value *SizeX = sizeOf(X), *SizeY = sizeOf(Y),
        *IsInvalid = B.CreateIsNull(SizeY);
  IsInvalid = B.bitOr(IsInvalid, isNaN(Y));
  IsInvalid = B.bitOr(IsInvalid, B.CreateNot(isFinite(X)));
  return branch(
      B.bitOr(IsInvalid, B.CreateICmpULT(SizeX, SizeY)),
      [&] { return B.select(IsInvalid, quiet(X), X); },
      [&] {
        Unpacked L = unpack(X), R = unpack(Y);
        Value *Rest = repeat(
            {L.Significand, B.sub(L.Exponent, R.Exponent)}, [&](Limbs &State) {
              Value *Step = least(State[1], B.getInt32(Width - 1));
              State = {divideSignificands(State[0], Step, R.Significand).second,
                       B.sub(State[1], Step)};
              return B.CreateIsNotNull(State[1]);
            })[0];
        Value *Sign = signOf(X);
        return branch(
            B.CreateIsNull(Rest), [&] { return Sign; },
            [&] { return normalize(Sign, {R.Exponent, Rest}); });
      });
}

Value *SoftFloat::multiplyAdd(Value *X, Value *Y, Value *Z) {
  Value *First = isSpecial(X),
        *HasSpecialProduct = B.bitOr(First, isSpecial(Y)),
        *IsZero = B.CreateIsNull(sizeOf(Z));
  Value *IsZFinite = isFinite(Z);
  auto Special = [&] {
    Value *Product = B.select(HasSpecialProduct, multiplySpecial(X, Y), X);
    Value *WithZero = B.select(IsZero, B.bitAnd(Product, Z), Z),
          *AreFinite = B.bitAnd(IsZFinite, isFinite(Product));
    return B.select(AreFinite, WithZero, addSpecial(Product, Z));
  };
  return branch(
      B.bitOr(HasSpecialProduct, B.CreateNot(IsZFinite)), Special, [&] {
        Unpacked L = unpack(X), R = unpack(Y), Term = unpack(Z);
        // Both get their leading one below the top bit of two words.
        Value *Full = fullProduct(B, L.Significand, R.Significand),
              *IsAtTop = B.CreateIsNeg(Full);
        Value *Exponent =
            B.sub(B.add(L.Exponent, R.Exponent), B.getInt32(Bias));
        Unpacked Product{B.add(Exponent, B.CreateZExt(IsAtTop, B.getInt32Ty())),
                         B.select(IsAtTop, B.lshr(Full, 1), Full)};
        Term = {
            B.select(IsZero, Product.Exponent, Term.Exponent),
            B.shl(B.CreateZExt(Term.Significand, Full->getType()), Width - 1)};
        Value *Gap = B.sub(Product.Exponent, Term.Exponent),
              *IsLower = B.CreateIsNeg(Gap);
        Value *IsSmaller =
            B.CreateICmpULT(Product.Significand, Term.Significand);
        Value *Swaps = B.select(B.CreateIsNull(Gap), IsSmaller, IsLower),
              *Signs = B.bitXor(X, Y);
        Value *Small = B.select(Swaps, Product.Significand, Term.Significand);
        Small = shiftRightSticky(Small, B.select(Swaps, B.CreateNeg(Gap), Gap));
        Value *Differ = B.CreateIsNotNull(signOf(B.bitXor(Signs, Z)));
        Small = B.select(Differ, B.CreateNeg(Small), Small);
        Value *Sum = B.add(
            B.select(Swaps, Term.Significand, Product.Significand), Small);
        return branch(
            B.CreateIsNull(Sum), [&] { return constantLike(X, 0); },
            [&] {
              Value *Top =
                  B.add(B.select(Swaps, Term.Exponent, Product.Exponent),
                        B.getInt32(1));
              return normalize(signOf(B.select(Swaps, Z, Signs)), {Top, Sum});
            });
      });
}

/// A bit at a time, in fixed point with four bits before the point.
Value *SoftFloat::squareRoot(Value *X) {
  Value *IsInvalid = B.CreateICmpUGT(X, bit(SignAt));
  return branch(
      B.bitOr(IsInvalid, isSpecial(X)),
      [&] { return B.select(B.bitOr(IsInvalid, isNaN(X)), quiet(X), X); },
      [&] {
        Unpacked Number = unpack(X);
        Value *Power = B.sub(Number.Exponent, B.getInt32(Bias)),
              *Start = B.lshr(Number.Significand, 2);
        Value *IsOdd = B.CreateTrunc(Power, B.getInt1Ty());
        Limbs Last = repeat(
            {B.select(IsOdd, Start, B.lshr(Start, 1)), constantLike(X, 0),
             bit(Width - 4), B.getInt32(Precision + 2)},
            [&](Limbs &State) {
              Value *Rest = State[0], *Twice = State[1], *Bit = State[2];
              Value *Trial = B.add(Twice, Bit),
                    *Fits = B.CreateICmpULE(Trial, Rest);
              State = {B.shl(B.select(Fits, B.sub(Rest, Trial), Rest), 1),
                       B.select(Fits, B.add(Trial, Bit), Twice), B.lshr(Bit, 1),
                       B.sub(State[3], B.getInt32(1))};
              return B.CreateIsNotNull(State[3]);
            });
        return pack(constantLike(X, 0),
                    {B.add(B.ashr(Power, 1), B.getInt32(Bias)),
                     sticky(B.shl(Last[1], 1), Last[0])});
      });
}

} // namespace spirv_legalize
