#include "Legalize/Limbs/Divide.h"

using namespace llvm;

namespace spirv_legalize {

Value *shiftIn(LimbBuilder &B, Value *High, Value *Low, Value *Shift) {
  Value *Rest = B.bitXor(Shift, constantLike(Shift, bitsOf(Shift) - 1));
  Value *Spill = B.shift(Instruction::LShr, B.lshr(Low, 1), Rest);
  return B.bitOr(B.shift(Instruction::Shl, High, Shift), Spill);
}

static Value *lowerHalf(LimbBuilder &B, Value *Limb) {
  return B.bitAnd(Limb, constantLike(Limb, (1ULL << bitsOf(Limb) / 2) - 1));
}

/// (Rest, Next) / Leading, for Rest < Leading and half a limb in Next.
static Value *halfDigit(LimbBuilder &B, Value *&Rest, Value *Next,
                        Value *Leading) {
  unsigned Half = bitsOf(Leading) / 2;
  Value *Upper = B.lshr(Leading, Half);
  Value *Digit = B.CreateUDiv(Rest, Upper);
  Value *Have = B.bitOr(B.shl(B.sub(Rest, B.mul(Digit, Upper)), Half), Next);
  Value *Need = B.mul(Digit, lowerHalf(B, Leading));

  // The digit is one too large for each Leading that the deficit has begun.
  Value *Deficit = B.sub(Need, Have);
  Value *Steps = B.select(B.CreateICmpUGT(Deficit, Leading),
                          constantLike(Digit, 2), constantLike(Digit, 1));
  Steps = B.select(B.CreateICmpUGT(Need, Have), Steps, constantLike(Digit, 0));
  Rest = B.sub(B.mul(Steps, Leading), Deficit);
  return B.sub(Digit, Steps);
}

/// (High, Low) / Leading, for High < Leading, without a reciprocal.
static Value *divideByHalves(LimbBuilder &B, Value *High, Value *Low,
                             Value *Leading) {
  unsigned Half = bitsOf(Leading) / 2;
  Value *Upper = B.shl(halfDigit(B, High, B.lshr(Low, Half), Leading), Half);
  return B.bitOr(Upper, halfDigit(B, High, lowerHalf(B, Low), Leading));
}

Value *inverseOf(LimbBuilder &B, Value *Leading) {
  return divideByHalves(B, B.CreateNot(Leading),
                        Constant::getAllOnesValue(Leading->getType()), Leading);
}

Reciprocal reciprocalOf(LimbBuilder &B, LimbsRef Divisor, Inverter Invert) {
  unsigned Bits = bitsOf(Divisor[0]);
  Value *High = Divisor[0], *Low = constantLike(High, 0);
  for (unsigned At = 1; At < Divisor.size(); ++At) {
    Value *IsSet = B.CreateIsNotNull(Divisor[At]);
    High = B.select(IsSet, Divisor[At], High);
    Low = B.select(IsSet, Divisor[At - 1], Low);
  }
  Value *NotZero = B.bitOr(High, constantLike(High, 1));
  Value *Shift;
  if (auto *Fixed = dyn_cast<ConstantInt>(NotZero))
    Shift = constantLike(High, Fixed->getValue().countl_zero());
  else
    Shift = B.CreateBinaryIntrinsic(Intrinsic::ctlz, NotZero, B.getFalse());
  Value *Leading =
      B.bitOr(shiftIn(B, High, Low, Shift), B.getInt(APInt::getSignMask(Bits)));
  return {Shift, Invert(B, Leading)};
}

/// (High, Low) / Leading, for High < Leading.
static QuotientAndRemainder divideTwoByOne(LimbBuilder &B, Value *High,
                                           Value *Low, Value *Leading,
                                           Value *Inverse) {
  Type *LimbTy = High->getType(), *PairTy = B.getIntNTy(2 * bitsOf(High));
  Value *WideHigh = B.CreateZExt(High, PairTy);
  Value *Guess = B.mul(WideHigh, B.CreateZExt(Inverse, PairTy));
  Value *Bumped = B.add(High, constantLike(High, 1));
  Guess = B.add(Guess, joinLimbs(B, {Low, Bumped}, PairTy));
  Value *Digit = B.field(Guess, bitsOf(High), LimbTy);
  Value *Rest = B.sub(Low, B.mul(Digit, Leading));

  Value *TooLarge = B.CreateICmpUGT(Rest, B.CreateTrunc(Guess, LimbTy));
  Digit = B.sub(Digit, B.CreateZExt(TooLarge, LimbTy));
  Rest = B.select(TooLarge, B.add(Rest, Leading), Rest);
  Value *TooSmall = B.CreateICmpUGE(Rest, Leading);
  Digit = B.add(Digit, B.CreateZExt(TooSmall, LimbTy));
  return {Digit, B.select(TooSmall, B.sub(Rest, Leading), Rest)};
}

Value *estimateDigit(LimbBuilder &B, Value *High, Value *Low, Value *Leading,
                     Value *Inverse) {
  Value *Digit = divideTwoByOne(B, High, Low, Leading, Inverse).Quotient;
  return B.select(B.CreateICmpEQ(High, Leading),
                  Constant::getAllOnesValue(Digit->getType()), Digit);
}

/// (Rest, Next) / Divisor, for Rest < Divisor, whose top bit is set.
static QuotientAndRemainder divideStep(LimbBuilder &B, Value *Rest, Value *Next,
                                       Value *Divisor, Value *Inverse) {
  unsigned Bits = bitsOf(Next), Width = bitsOf(Divisor);
  if (Width == Bits)
    return divideTwoByOne(B, Rest, Next, Divisor, Inverse);
  Type *LimbTy = Next->getType(), *WindowTy = B.getIntNTy(Width + Bits);
  Value *High = B.field(Rest, Width - Bits, LimbTy);
  Value *Low = B.field(Rest, Width - 2 * Bits, LimbTy);
  Value *Digit = estimateDigit(B, High, Low,
                               B.field(Divisor, Width - Bits, LimbTy), Inverse);

  Value *Window = B.shl(B.CreateZExt(Rest, WindowTy), Bits);
  Window = B.bitOr(Window, B.CreateZExt(Next, WindowTy));
  Value *Wide = B.CreateZExt(Divisor, WindowTy);
  Window = B.sub(Window, B.mul(Wide, B.CreateZExt(Digit, WindowTy)));
  for (int Correction = 0; Correction < 2; ++Correction) {
    Value *Negative = B.signOf(Window);
    Digit = B.add(Digit, B.CreateTrunc(Negative, LimbTy));
    Window = B.add(Window, B.bitAnd(Wide, Negative));
  }
  return {Digit, B.CreateTrunc(Window, Divisor->getType())};
}

// The quotient has half a limb, so the lower limbs change it by at most one.
QuotientAndRemainder divideByTopLimbs(LimbBuilder &B, Value *Dividend,
                                      Value *Divisor, unsigned LimbBits) {
  Type *Ty = Dividend->getType(), *LimbTy = B.getIntNTy(LimbBits);
  unsigned Below = bitsOf(Dividend) - LimbBits;
  Value *Top = B.field(Divisor, Below, LimbTy);
  Value *Digit = B.CreateUDiv(B.field(Dividend, Below, LimbTy), Top);
  Value *Have =
      B.sub(Dividend, B.shl(B.CreateZExt(B.mul(Digit, Top), Ty), Below));
  Value *Need =
      B.mul(B.CreateZExt(Digit, Ty),
            B.CreateZExt(B.CreateTrunc(Divisor, B.getIntNTy(Below)), Ty));
  Value *TooLarge = B.CreateICmpUGT(Need, Have);
  return {B.CreateZExt(B.sub(Digit, B.CreateZExt(TooLarge, LimbTy)), Ty),
          B.add(B.sub(Have, Need),
                B.select(TooLarge, Divisor, constantLike(Divisor, 0)))};
}

// The divisor's leading bits give the quotient or one more. With a third limb
// they could give two more.
QuotientAndRemainder divideTwoByTwo(LimbBuilder &B, Value *Dividend,
                                    Value *Divisor) {
  Type *Ty = Dividend->getType();
  unsigned Bits = bitsOf(Dividend) / 2;
  Limbs Halved = splitIntoLimbs(B, B.lshr(Dividend, 1), Bits);
  Limbs By = splitIntoLimbs(B, Divisor, Bits);
  Value *Shift = B.CreateBinaryIntrinsic(Intrinsic::ctlz, By[1], B.getFalse());
  Value *Digit =
      divideByHalves(B, Halved[1], Halved[0], shiftIn(B, By[1], By[0], Shift));
  Digit = B.shift(Instruction::LShr, Digit,
                  B.bitXor(Shift, constantLike(Shift, Bits - 1)));
  // One less, so that the product cannot overflow.
  Digit =
      B.sub(Digit, B.CreateZExt(B.CreateIsNotNull(Digit), Digit->getType()));
  Value *Rest = B.sub(Dividend, B.mul(B.CreateZExt(Digit, Ty), Divisor));
  Value *TooSmall = B.CreateICmpUGE(Rest, Divisor);
  Digit = B.add(Digit, B.CreateZExt(TooSmall, Digit->getType()));
  return {B.CreateZExt(Digit, Ty),
          B.select(TooSmall, B.sub(Rest, Divisor), Rest)};
}

// The reciprocal's leading bits are (base - 1) / Divisor.
Value *baseModulo(LimbBuilder &B, Value *Divisor, Reciprocal Prepared) {
  Value *Quotient =
      shiftIn(B, constantLike(Divisor, 1), Prepared.Inverse, Prepared.Shift);
  Value *Rest = B.sub(constantLike(Divisor, 0), B.mul(Quotient, Divisor));
  return B.select(B.CreateICmpEQ(Rest, Divisor), constantLike(Rest, 0), Rest);
}

static Value *scale(LimbBuilder &B, Value *Limb, Reciprocal Prepared) {
  return B.shift(Instruction::Shl, Limb, Prepared.Shift);
}

/// For two limbs that are scaled already, and whose quotient is one digit.
static QuotientAndRemainder divideScaled(LimbBuilder &B, Value *Dividend,
                                         Value *Divisor, Reciprocal Prepared) {
  Limbs Parts = splitIntoLimbs(B, Dividend, bitsOf(Divisor));
  auto [Digit, Rest] = divideTwoByOne(
      B, Parts[1], Parts[0], scale(B, Divisor, Prepared), Prepared.Inverse);
  return {Digit, B.shift(Instruction::LShr, Rest, Prepared.Shift)};
}

QuotientAndRemainder divideProduct(LimbBuilder &B, Value *Reduced,
                                   Value *Factor, Value *Divisor,
                                   Reciprocal Prepared) {
  Type *Ty = B.getIntNTy(2 * bitsOf(Divisor));
  Value *Product = B.mul(B.CreateZExt(scale(B, Reduced, Prepared), Ty),
                         B.CreateZExt(Factor, Ty));
  return divideScaled(B, Product, Divisor, Prepared);
}

// High * BaseRest + Low has the same remainder, and is below base * Divisor.
Value *remainderOfTwoByOne(LimbBuilder &B, Value *Dividend, Value *Divisor,
                           Reciprocal Prepared, Value *BaseRest) {
  Type *Ty = Dividend->getType();
  Limbs Parts = splitIntoLimbs(B, Dividend, bitsOf(Divisor));
  Value *Spill = shiftIn(B, constantLike(Divisor, 0), Parts[0], Prepared.Shift);
  Value *Product = B.mul(B.CreateZExt(Parts[1], Ty),
                         B.CreateZExt(scale(B, BaseRest, Prepared), Ty));
  Value *Sum =
      B.add(Product, joinLimbs(B, {scale(B, Parts[0], Prepared), Spill}, Ty));
  return divideScaled(B, Sum, Divisor, Prepared).Remainder;
}

QuotientAndRemainder divide(LimbBuilder &B, Value *Dividend, Value *Divisor,
                            Reciprocal Prepared) {
  unsigned Bits = bitsOf(Prepared.Shift);
  // The mask tells the type rewrite that no whole limb moves.
  Value *Shift =
      B.bitAnd(Prepared.Shift, constantLike(Prepared.Shift, Bits - 1));
  auto Shifted = [&](Instruction::BinaryOps Op, Value *V) {
    return B.shift(Op, V, B.CreateZExt(Shift, V->getType()));
  };
  Value *Normal = Shifted(Instruction::Shl, Divisor);
  Value *Scaled =
      Shifted(Instruction::Shl,
              B.CreateZExt(Dividend, B.getIntNTy(bitsOf(Dividend) + Bits)));

  Limbs Digits((bitsOf(Scaled) - bitsOf(Divisor)) / Bits);
  Value *Rest = B.field(Scaled, Digits.size() * Bits, Divisor->getType());
  for (unsigned At = Digits.size(); At--;) {
    Value *Next = B.field(Scaled, At * Bits, Shift->getType());
    auto [Digit, Left] = divideStep(B, Rest, Next, Normal, Prepared.Inverse);
    Digits[At] = Digit;
    Rest = Left;
  }
  return {joinLimbs(B, Digits, Dividend->getType()),
          Shifted(Instruction::LShr, Rest)};
}

} // namespace spirv_legalize
