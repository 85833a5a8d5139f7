// All emulated operations share this code, which unpacks a float and rounds a
// result.

#include "Legalize/Floats/SoftFloat.h"

using namespace llvm;

namespace spirv_legalize {

/// An addition needs a bit for its carry, three to round by, and one to spare.
constexpr unsigned SpareBits = 5;

SoftFloat::SoftFloat(LimbBuilder &B, const fltSemantics &Format,
                     unsigned LimbBits)
    : Precision(APFloat::semanticsPrecision(Format)),
      Bias(APFloat::semanticsMaxExponent(Format)),
      SignAt(Precision + Log2_32(Bias + 1)),
      Width(alignTo(std::max(SignAt + 1, Precision + SpareBits),
                    std::max(32U, SignAt < 32 ? 32 : LimbBits))),
      Word(B.getIntNTy(Width)), B(B), LimbBits(std::min(LimbBits, Width)),
      StoresLeadingOne(&Format == &APFloat::x87DoubleExtended()) {}

/// As on the processor, a leading one that is missing makes a NaN, and one in a
/// subnormal number counts.
Value *SoftFloat::enter(Value *Bits) {
  Bits = B.CreateZExtOrTrunc(Bits, Word);
  if (!StoresLeadingOne)
    return Bits;
  Value *One = B.bitAnd(Bits, bit(Precision - 1));
  Value *High = B.shl(B.lshr(Bits, Precision), Precision - 1);
  Value *X = B.bitOr(
      High,
      B.bitAnd(Bits, B.getInt(APInt::getLowBitsSet(Width, Precision - 1))));
  Value *IsTiny = B.CreateIsNull(sizeOf(High));
  Value *Normal = B.select(B.CreateIsNull(One), quiet(X), X);
  return B.select(IsTiny, B.bitOr(X, One), Normal);
}

Value *SoftFloat::leave(Value *X) {
  if (!StoresLeadingOne)
    return X;
  Value *Fraction =
      B.bitAnd(X, B.getInt(APInt::getLowBitsSet(Width, Precision - 1)));
  Value *One = B.select(B.CreateIsNull(B.bitAnd(X, infinity())),
                        constantLike(X, 0), bit(Precision - 1));
  Value *High = B.shl(B.lshr(X, Precision - 1), Precision);
  return B.bitOr(High, B.bitOr(One, Fraction));
}

Value *SoftFloat::isSpecial(Value *X) {
  Value *One = constantLike(X, 1);
  return B.CreateICmpUGE(B.sub(sizeOf(X), One), B.sub(infinity(), One));
}

Value *SoftFloat::leadingZeros(Value *V) {
  return B.CreateZExtOrTrunc(
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, V, B.getFalse()),
      B.getInt32Ty());
}

Value *SoftFloat::shiftRightSticky(Value *V, Value *Amount) {
  Amount = B.CreateZExt(least(Amount, B.getInt32(bitsOf(V) - 1)), V->getType());
  Value *Kept = B.CreateLShr(V, Amount);
  return sticky(Kept, B.bitXor(B.CreateShl(Kept, Amount), V));
}

Value *SoftFloat::branch(Value *Condition, function_ref<Value *()> Then,
                         function_ref<Value *()> Else) {
  Function *F = B.GetInsertBlock()->getParent();
  BasicBlock *Arms[] = {BasicBlock::Create(B.getContext(), "", F),
                        BasicBlock::Create(B.getContext(), "", F)};
  B.CreateCondBr(Condition, Arms[0], Arms[1]);
  Value *Results[2];
  for (unsigned At : {0, 1}) {
    Arms[At]->moveAfter(&F->back());
    B.SetInsertPoint(Arms[At]);
    Results[At] = At ? Else() : Then();
    Arms[At] = B.GetInsertBlock();
  }
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", F));
  PHINode *Result = B.CreatePHI(Results[0]->getType(), 2);
  for (auto [Arm, Given] : zip(Arms, Results)) {
    IRBuilder<>(Arm).CreateBr(B.GetInsertBlock());
    Result->addIncoming(Given, Arm);
  }
  return Result;
}

Limbs SoftFloat::repeat(Limbs State, function_ref<Value *(Limbs &)> Step) {
  BasicBlock *Before = B.GetInsertBlock(),
             *Header =
                 BasicBlock::Create(B.getContext(), "", Before->getParent());
  B.CreateBr(Header);
  B.SetInsertPoint(Header);
  for (Value *&Part : State) {
    PHINode *Phi = B.CreatePHI(Part->getType(), 2);
    Phi->addIncoming(std::exchange(Part, Phi), Before);
  }
  Value *Again = Step(State);
  for (auto [Phi, Next] : zip(Header->phis(), State))
    Phi.addIncoming(Next, B.GetInsertBlock());
  BasicBlock *After =
      BasicBlock::Create(B.getContext(), "", Before->getParent());
  B.CreateCondBr(Again, Header, After);
  B.SetInsertPoint(After);
  return State;
}

SoftFloat::Unpacked SoftFloat::unpack(Value *X) {
  Value *Size = sizeOf(X), *Stored = exponentOf(Size), *Lowered = nullptr;
  auto *Significand = cast<PHINode>(branch(
      B.CreateIsNull(Stored),
      [&] {
        Value *Zeros = leadingZeros(B.bitOr(Size, constantLike(Size, 1)));
        Lowered = B.sub(B.getInt32(Width - Precision + 1), Zeros);
        return shiftLeft(Size, Zeros);
      },
      [&] { return B.bitOr(B.shl(Size, Width - Precision), bit(Width - 1)); }));
  PHINode *Exponent = B.CreatePHI(B.getInt32Ty(), 2);
  Exponent->addIncoming(Lowered, Significand->getIncomingBlock(0));
  Exponent->addIncoming(Stored, Significand->getIncomingBlock(1));
  return {Exponent, Significand};
}

/// The leading one adds 1 to the exponent, as does a carry out of the rounding.
Value *SoftFloat::round(Value *Sign, Unpacked Number) {
  auto [Exponent, Significand] = Number;
  unsigned Dropped = Width - 1 - Precision;
  Value *IsOdd =
      B.bitAnd(B.lshr(Significand, Dropped), constantLike(Significand, 1));
  Value *Nudge =
      B.add(IsOdd, B.getInt(APInt::getLowBitsSet(Width, Dropped - 1)));
  Value *Kept = B.lshr(B.add(Significand, Nudge), Dropped);
  Value *Size = B.add(
      B.shl(B.CreateZExt(B.sub(Exponent, B.getInt32(1)), Word), Precision - 1),
      Kept);
  return B.bitOr(Sign, B.select(B.CreateICmpSGT(Exponent, B.getInt32(2 * Bias)),
                                infinity(), Size));
}

Value *SoftFloat::pack(Value *Sign, Unpacked Number) {
  Value *One = B.getInt32(1), *IsTiny = B.CreateICmpSLT(Number.Exponent, One);
  Value *Significand = branch(
      IsTiny,
      [&] {
        return shiftRightSticky(Number.Significand,
                                B.sub(One, Number.Exponent));
      },
      [&] { return Number.Significand; });
  return round(Sign, {B.select(IsTiny, One, Number.Exponent), Significand});
}

Value *SoftFloat::packWide(Value *Sign, Unpacked Number) {
  Value *Wide = Number.Significand;
  unsigned Dropped = bitsOf(Wide) - Width + 1;
  Value *Top = B.CreateTrunc(B.lshr(Wide, Dropped), Word);
  return pack(Sign, {Number.Exponent,
                     sticky(Top, B.bitAnd(Wide, B.getInt(APInt::getLowBitsSet(
                                                    bitsOf(Wide), Dropped))))});
}

Value *SoftFloat::normalize(Value *Sign, Unpacked Number) {
  Value *Zeros = leadingZeros(Number.Significand);
  Value *Exponent = B.sub(Number.Exponent, Zeros);
  return packWide(Sign, {Exponent, shiftLeft(Number.Significand, Zeros)});
}

Value *SoftFloat::packNearTop(Value *Sign, Unpacked Number) {
  Value *V = Number.Significand, *IsAtTop = B.CreateIsNeg(V);
  Value *Half = B.lshr(V, 1);
  Half = B.bitOr(Half, B.bitAnd(V, constantLike(V, 1)));
  Value *Exponent = B.sub(Number.Exponent,
                          B.CreateZExt(B.CreateNot(IsAtTop), B.getInt32Ty()));
  return pack(Sign, {Exponent, B.select(IsAtTop, Half, V)});
}

} // namespace spirv_legalize
