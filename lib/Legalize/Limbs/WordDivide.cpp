#include "Legalize/Limbs/WordDivide.h"
#include "Legalize/Limbs/Arithmetic.h"
#include "Legalize/Limbs/Count.h"
#include "llvm/IR/MDBuilder.h"
#include <cmath>

using namespace llvm;

namespace spirv_legalize {

static BasicBlock *appendBlock(LimbBuilder &B) {
  return BasicBlock::Create(B.getContext(), "",
                            B.GetInsertBlock()->getParent());
}

static PHINode *startsAs(LimbBuilder &B, Value *First, BasicBlock *Before) {
  PHINode *Variable = B.CreatePHI(First->getType(), 2);
  Variable->addIncoming(First, Before);
  return Variable;
}

WordDivisor prepareInWords(LimbBuilder &B, Value *Divisor, unsigned LimbBits) {
  unsigned Bits = bitsOf(Divisor), WordBits = LimbBits / 2;
  Value *Shift = B.CreateZExtOrTrunc(
      countLeadingZeros(B, B.bitOr(Divisor, constantLike(Divisor, 1)),
                        LimbBits),
      B.getIntNTy(LimbBits));
  Value *Normal = B.shift(Instruction::Shl, Divisor,
                          B.CreateZExt(Shift, Divisor->getType()));
  Value *Leading = B.field(Normal, Bits - WordBits, B.getIntNTy(WordBits));
  return {
      Normal, Shift,
      inverseOf(B, B.bitOr(Leading, B.getInt(APInt::getSignMask(WordBits))))};
}

/// Takes a multiple of Divisor from Window, which is one word longer and below
/// base * Divisor, so that its top word becomes zero. Returns the factor.
static Value *takeDigit(LimbBuilder &B, WordForm Form, Limbs &Window,
                        Limbs Divisor, Value *Inverse) {
  Value *Digit = estimateDigit(B, Window.back(), Window.end()[-2],
                               Divisor.back(), Inverse);
  Value *Zero = constantLike(Digit, 0), *Carry = Zero;
  for (auto [Word, Factor] : zip(Window, Divisor)) {
    auto [Low, High] = multiplyAddWords(B, Form, Factor, Digit, Carry, Zero);
    Carry =
        B.add(High, B.CreateZExt(B.CreateICmpULT(Word, Low), Word->getType()));
    Word = B.sub(Word, Low);
  }
  Window.back() = B.sub(Window.back(), Carry);
  Divisor.push_back(Zero);
  for (int Correction = 0; Correction < 2; ++Correction) {
    Value *Negative = B.signOf(Window.back());
    Digit = B.add(Digit, Negative);
    Window = add(B, Window, Limbs(map_range(Divisor, [&](Value *Word) {
                   return B.bitAnd(Word, Negative);
                 })));
  }
  return Digit;
}

Value *inverseInWords(LimbBuilder &B, WordForm Form, Value *Leading) {
  unsigned WordBits = bitsOf(Leading) / 2;
  Limbs Divisor = splitIntoLimbs(B, Leading, WordBits),
        Window = splitIntoLimbs(B, B.CreateNot(Leading), WordBits), Digits(2);
  Value *Inverse = inverseOf(B, Divisor.back());
  for (Value *&Digit : reverse(Digits)) {
    Window.insert(Window.begin(), B.getInt(APInt::getAllOnes(WordBits)));
    Digit = takeDigit(B, Form, Window, Divisor, Inverse);
    Window.pop_back();
  }
  return joinLimbs(B, Digits, Leading->getType());
}

// The dividend is shifted as far as the divisor, but only by a part of a word
// at first. Each whole word of the shift is one more turn, which appends a
// zero.
QuotientAndRemainder divideInWords(LimbBuilder &B, WordForm Form,
                                   Value *Dividend, WordDivisor By) {
  unsigned WordBits = bitsOf(By.Inverse);
  Type *ScaledTy = B.getIntNTy(bitsOf(Dividend) + WordBits);
  Value *Part = B.bitAnd(By.Shift, constantLike(By.Shift, WordBits - 1)),
        *Zero = constantLike(By.Inverse, 0);
  Limbs Divisor = splitIntoLimbs(B, By.Normal, WordBits),
        Scaled = splitIntoLimbs(B,
                                B.shift(Instruction::Shl,
                                        B.CreateZExt(Dividend, ScaledTy),
                                        B.CreateZExt(Part, ScaledTy)),
                                WordBits);
  Value *Turns = B.CreateTrunc(B.lshr(By.Shift, Log2_32(WordBits)),
                               B.getIntNTy(std::max(WordBits, 8U)));
  Turns = B.add(Turns, constantLike(Turns, Scaled.size() - Divisor.size()));

  BasicBlock *Before = B.GetInsertBlock(), *Turn = appendBlock(B),
             *After = appendBlock(B);
  B.CreateBr(Turn);
  B.SetInsertPoint(Turn);
  PHINode *Left = startsAs(B, Turns, Before);
  SmallVector<PHINode *> Rest, Digits;
  for (Value *Word : Scaled)
    Rest.push_back(startsAs(B, Word, Before));
  while (Digits.size() + 2 < Scaled.size())
    Digits.push_back(startsAs(B, Zero, Before));

  Limbs Window(Rest.end() - Divisor.size() - 1, Rest.end());
  Limbs Quotient{takeDigit(B, Form, Window, Divisor, By.Inverse)},
      Shifted{Zero};
  append_range(Quotient, Digits);
  Shifted.append(Rest.begin(), Rest.end() - Window.size());
  Window.pop_back();
  append_range(Shifted, Window);
  for (auto [Variable, Next] : zip_equal(Rest, Shifted))
    Variable->addIncoming(Next, Turn);
  for (auto [Variable, Next] : zip(Digits, Quotient))
    Variable->addIncoming(Next, Turn);
  Value *Fewer = B.sub(Left, constantLike(Left, 1));
  Left->addIncoming(Fewer, Turn);
  B.CreateCondBr(B.CreateIsNull(Fewer), After, Turn);
  B.SetInsertPoint(After);
  Type *RestTy = By.Normal->getType();
  return {joinLimbs(B, Quotient, Dividend->getType()),
          B.shift(Instruction::LShr, joinLimbs(B, Window, RestTy),
                  B.CreateZExt(By.Shift, RestTy))};
}

/// At most 2^(2 * word - 1) / (Leading + 1), for a word whose top bit is set.
/// OpenCL allows the division an error of 2.5 ulps, and the conversion and the
/// sum may each add one. The numerator is 16 ulps short, or more, to cover
/// that.
static Value *underestimateInverse(LimbBuilder &B, Value *Leading) {
  unsigned WordBits = bitsOf(Leading);
  Type *Float = B.getFloatTy(), *Legal = B.getIntNTy(std::max(WordBits, 8U));
  Value *Above =
      B.CreateFAdd(B.CreateUIToFP(B.CreateZExt(Leading, Legal), Float),
                   ConstantFP::get(Float, 1));
  Value *Inverse = B.CreateFDiv(
      ConstantFP::get(Float, std::ldexp(1 - 0x1p-19, int(2 * WordBits - 1))),
      Above, "", MDBuilder(B.getContext()).createFPMath(2.5));
  return B.CreateFPToUI(Inverse, Legal);
}

// No estimate is too large, so the rest stays exact, and each turn takes at
// least one divisor from it. On 64 bits, a turn gains 18 bits of the quotient.
QuotientAndRemainder divideByEstimates(LimbBuilder &B, Value *Dividend,
                                       Value *Divisor) {
  unsigned Bits = bitsOf(Divisor), WordBits = Bits / 2;
  Type *Word = B.getIntNTy(WordBits), *Limb = Divisor->getType();
  Value *Zeros =
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, Divisor, B.getFalse());
  Value *Inverse = B.CreateZExt(
      underestimateInverse(B, B.field(B.shift(Instruction::Shl, Divisor, Zeros),
                                      WordBits, Word)),
      Limb);
  Value *Scale = B.bitXor(Zeros, constantLike(Zeros, Bits - 1));
  // OpenCL C allows a division by zero, so the loop must end for that too.
  Value *Largest = B.sub(Divisor, constantLike(Divisor, 1));

  BasicBlock *Before = B.GetInsertBlock(), *Test = appendBlock(B),
             *Turn = appendBlock(B), *After = appendBlock(B);
  B.CreateBr(Test);
  B.SetInsertPoint(Test);
  PHINode *Rest = startsAs(B, Dividend, Before),
          *Quotient = startsAs(B, constantLike(Dividend, 0), Before);
  B.CreateCondBr(B.CreateICmpULE(Rest, Largest), After, Turn);
  B.SetInsertPoint(Turn);
  Value *Less = B.sub(Rest, Divisor);
  Value *Lower = B.mul(B.CreateZExt(B.CreateTrunc(Less, Word), Limb), Inverse);
  Value *Upper =
      B.add(B.mul(B.lshr(Less, WordBits), Inverse), B.lshr(Lower, WordBits));
  Value *Estimate = B.shift(Instruction::LShr, Upper, Scale);
  Rest->addIncoming(B.sub(Less, B.mul(Estimate, Divisor)), Turn);
  Quotient->addIncoming(
      B.add(Quotient, B.add(Estimate, constantLike(Estimate, 1))), Turn);
  B.CreateBr(Test);
  B.SetInsertPoint(After);
  return {Quotient, Rest};
}

} // namespace spirv_legalize
