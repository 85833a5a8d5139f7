#include "Legalize/Limbs/Arithmetic.h"

using namespace llvm;

namespace spirv_legalize {

static Value *fillFor(LimbBuilder &B, Instruction::BinaryOps Op,
                      LimbsRef Number) {
  return Op == Instruction::AShr ? B.signOf(Number.back())
                                 : constantLike(Number[0], 0);
}

static Limbs moveLimbs(Instruction::BinaryOps Op, LimbsRef Number,
                       size_t Distance, Value *Fill) {
  Limbs Result(Number.size(), Fill);
  Distance = std::min(Distance, Number.size());
  if (Op == Instruction::Shl)
    copy(Number.drop_back(Distance), Result.begin() + Distance);
  else
    copy(Number.drop_front(Distance), Result.begin());
  return Result;
}

/// Amount is less than the bits of a limb.
static Limbs moveBits(LimbBuilder &B, Instruction::BinaryOps Op,
                      LimbsRef Number, Value *Amount) {
  if (isZero(Amount))
    return Limbs(Number);
  unsigned Bits = bitsOf(Amount);
  bool Left = Op == Instruction::Shl;
  auto Onward = Left ? Instruction::Shl : Instruction::LShr;
  auto Back = Left ? Instruction::LShr : Instruction::Shl;
  // Bits - Amount is out of range for an amount of zero, so it takes two steps.
  bool Fixed = isa<ConstantInt>(Amount);
  Value *FirstStep = constantLike(Amount, Fixed ? 0 : 1);
  Value *SecondStep = Fixed ? B.sub(constantLike(Amount, Bits), Amount)
                            : B.bitXor(Amount, constantLike(Amount, Bits - 1));

  unsigned Length =
      Op == Instruction::AShr ? signedLength(Number) : Number.size();
  Limbs Result(Number);
  for (unsigned At = 0; At < Length; ++At) {
    if (At == (Left ? 0 : Length - 1)) {
      Result[At] = B.shift(Op, Number[At], Amount);
      continue;
    }
    Value *Neighbour = Number[Left ? At - 1 : At + 1];
    Value *Own = B.shift(Onward, Number[At], Amount);
    Value *Spill =
        B.shift(Back, B.shift(Back, Neighbour, FirstStep), SecondStep);
    Result[At] = B.bitOr(Own, Spill);
  }
  return Result;
}

Limbs shiftByConstant(LimbBuilder &B, Instruction::BinaryOps Op,
                      LimbsRef Number, unsigned Amount) {
  unsigned Bits = bitsOf(Number[0]);
  Limbs Moved = moveLimbs(Op, Number, Amount / Bits, fillFor(B, Op, Number));
  return moveBits(B, Op, Moved, constantLike(Number[0], Amount % Bits));
}

Limbs shiftByValue(LimbBuilder &B, Instruction::BinaryOps Op, LimbsRef Number,
                   LimbsRef Amount, const KnownBits &Known) {
  unsigned Bits = bitsOf(Number[0]);
  unsigned InLimb = std::min(Log2_32(Bits), Known.getBitWidth());
  uint64_t Mask = Known.Zero.countr_one() >= InLimb ? 0 : (1U << InLimb) - 1;
  Limbs Result = moveBits(B, Op, Number,
                          B.bitAnd(Amount[0], constantLike(Amount[0], Mask)));

  // Each further bit of the amount moves whole limbs.
  for (unsigned Bit = InLimb; Bit < Known.getBitWidth(); ++Bit) {
    if (Known.Zero[Bit])
      continue;
    Value *Holder = Amount[Bit / Bits];
    Value *Flag = B.bitAnd(Holder, constantLike(Holder, 1ULL << Bit % Bits));
    Value *IsSet = Known.One[Bit] ? B.getTrue() : B.CreateIsNotNull(Flag);
    Limbs Moved =
        moveLimbs(Op, Result, (1U << Bit) / Bits, fillFor(B, Op, Number));
    for (auto [Limb, IfSet] : zip_equal(Result, Moved))
      Limb = B.select(IsSet, IfSet, Limb);
  }
  return Result;
}

} // namespace spirv_legalize
