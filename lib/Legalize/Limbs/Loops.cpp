#include "Legalize/Limbs/Loops.h"
#include "Legalize/Limbs/Divide.h"

using namespace llvm;

namespace spirv_legalize {

Value *LimbLoops::loop(Value *Count, Value *State,
                       function_ref<Value *(Value *, Value *)> Body) {
  // No count is zero, so the test is at the end.
  BasicBlock *Before = B.GetInsertBlock();
  auto *Head = BasicBlock::Create(B.getContext(), "", Before->getParent());
  B.CreateBr(Head);
  B.SetInsertPoint(Head);
  PHINode *Index = B.CreatePHI(B.getInt32Ty(), 2);
  PHINode *Carried = B.CreatePHI(State->getType(), 2);
  Index->addIncoming(B.getInt32(0), Before);
  Carried->addIncoming(State, Before);

  State = Body(Index, Carried);
  Value *Next = offset(Index, 1);
  Index->addIncoming(Next, B.GetInsertBlock());
  Carried->addIncoming(State, B.GetInsertBlock());
  auto *After = BasicBlock::Create(B.getContext(), "", Before->getParent());
  B.CreateCondBr(B.CreateICmpULT(Next, Count), Head, After);
  B.SetInsertPoint(After);
  return State;
}

Value *LimbLoops::load(Value *Number, Value *Index) {
  return B.CreateAlignedLoad(LimbTy, at(Number, Index),
                             Align(bitsOf(Zero) / 8));
}

void LimbLoops::store(Value *Number, Value *Index, Value *Limb) {
  B.CreateAlignedStore(Limb, at(Number, Index), Align(bitsOf(Zero) / 8));
}

Value *LimbLoops::storeLow(Value *Number, Value *Index, Value *Pair) {
  store(Number, Index, B.CreateTrunc(Pair, LimbTy));
  return B.field(Pair, bitsOf(Zero), LimbTy);
}

void LimbLoops::clear(Value *Number, Value *Length) {
  loop(Length, Zero, [&](Value *At, Value *) {
    store(Number, At, Zero);
    return Zero;
  });
}

Value *LimbLoops::addProduct(Value *Sum, Value *Factor, Value *Digit,
                             Value *Length) {
  return loop(Length, Zero, [&](Value *At, Value *Carry) {
    Value *Pair = widen(load(Factor, At));
    Pair = B.mul(Pair, widen(Digit));
    Pair = B.add(Pair, widen(load(Sum, At)));
    return storeLow(Sum, At, B.add(Pair, widen(Carry)));
  });
}

void LimbLoops::multiply(Value *Product, Value *L, Value *R, Value *Length) {
  clear(Product, Length);
  loop(Length, Zero, [&](Value *Row, Value *) {
    Value *Sum = at(Product, Row), *Digit = load(R, Row);
    addProduct(Sum, L, Digit, B.sub(Length, Row));
    return Zero;
  });
}

void LimbLoops::negateIf(Value *Number, Value *Mask, Value *Length) {
  loop(Length, B.bitAnd(Mask, constantLike(Mask, 1)),
       [&](Value *At, Value *Carry) {
         Value *Flipped = widen(B.bitXor(load(Number, At), Mask));
         return storeLow(Number, At, B.add(Flipped, widen(Carry)));
       });
}

Value *LimbLoops::shiftLeft(Value *Number, Value *Shift, Value *Length) {
  Value *Top = loop(Length, Zero, [&](Value *At, Value *Below) {
    Value *Limb = load(Number, At);
    store(Number, At, shiftIn(B, Limb, Below, Shift));
    return Limb;
  });
  return shiftIn(B, Zero, Top, Shift);
}

/// Divides the Length + 1 limbs of Window, and leaves the remainder there.
Value *LimbLoops::divideStep(Value *Window, Value *Divisor, Value *Length,
                             Value *Inverse) {
  Value *Last = offset(Length, -1);
  Value *High = load(Window, Length), *Low = load(Window, Last);
  Value *Guess = estimateDigit(B, High, Low, load(Divisor, Last), Inverse);
  Value *Borrow = loop(Length, Zero, [&](Value *At, Value *Borrowed) {
    Value *Pair = widen(load(Divisor, At));
    Pair = B.mul(Pair, widen(Guess));
    Pair = B.add(Pair, widen(Borrowed));
    return B.CreateNeg(
        storeLow(Window, At, B.sub(widen(load(Window, At)), Pair)));
  });
  store(Window, Length, B.sub(High, Borrow));
  return loop(B.getInt32(2), Guess, [&](Value *, Value *Digit) {
    Value *Top = load(Window, Length);
    Value *Negative = B.lshr(Top, bitsOf(Top) - 1);
    store(Window, Length,
          B.add(Top, addProduct(Window, Divisor, Negative, Length)));
    return B.sub(Digit, Negative);
  });
}

void LimbLoops::divide(Value *Quotient, Value *Rest, Value *Divisor,
                       Value *Length) {
  Value *Last = loop(Length, B.getInt32(0), [&](Value *At, Value *Found) {
    return B.select(B.CreateIsNotNull(load(Divisor, At)), At, Found);
  });
  Value *Used = offset(Last, 1), *IsLong = B.CreateIsNotNull(Last);
  Value *Second =
      load(Divisor, B.sub(Last, B.CreateZExt(IsLong, B.getInt32Ty())));
  Reciprocal Prepared =
      reciprocalOf(B, {B.select(IsLong, Second, Zero), load(Divisor, Last)});
  shiftLeft(Divisor, Prepared.Shift, Used);
  store(Rest, Length, shiftLeft(Rest, Prepared.Shift, Length));

  clear(Quotient, Length);
  Value *Highest = B.sub(Length, Used);
  loop(offset(Highest, 1), Zero, [&](Value *Step, Value *) {
    Value *At = B.sub(Highest, Step);
    store(Quotient, At,
          divideStep(at(Rest, At), Divisor, Used, Prepared.Inverse));
    return Zero;
  });
  Value *Shift = B.bitAnd(Prepared.Shift, constantLike(Zero, bitsOf(Zero) - 1));
  loop(Used, Zero, [&](Value *At, Value *) {
    Value *Pair =
        joinLimbs(B, {load(Rest, At), load(Rest, offset(At, 1))}, PairTy);
    storeLow(Rest, At, B.CreateLShr(Pair, widen(Shift)));
    return Zero;
  });
}

} // namespace spirv_legalize
