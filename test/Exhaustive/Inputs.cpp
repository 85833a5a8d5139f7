#include "Inputs.h"

using namespace llvm;

namespace exhaust {

constexpr unsigned MaxEnumeratedBits = 21;

static APInt extend(const APInt &Number, const Source &From, unsigned Bits) {
  return From.Signed ? Number.sext(Bits) : Number.zext(Bits);
}

void Inputs::enumerate(const Case &C, MutableArrayRef<APInt> Operands,
                       unsigned At, Visitor Visit) {
  if (At == Operands.size())
    return Visit(Operands);
  const Source &From = C.Sources[At];
  for (uint64_t Value = 0; !(Value >> From.Bits); ++Value) {
    Operands[At] = From.Fixed ? *From.Fixed
                              : extend(APInt(From.Bits, Value), From,
                                       C.Op.Operands[At].Bits);
    enumerate(C, Operands, At + 1, Visit);
  }
}

uint64_t Inputs::edgeLimb() {
  uint64_t Top = uint64_t(1) << (LimbBits - 1);
  switch (below(8)) {
  case 0:
    return 0;
  case 1:
    return ~uint64_t(0);
  case 2:
    return below(5) - 2;
  case 3:
    return Top + below(5) - 2;
  case 4:
    return Top | Random() >> (64 - LimbBits / 2 - 2);
  default:
    return Random();
  }
}

APInt Inputs::edgeInteger(unsigned Bits) {
  APInt Number(alignTo(Bits, LimbBits), 0);
  for (unsigned From = 0; From < Bits; From += LimbBits)
    Number.insertBits(edgeLimb(), From, LimbBits);
  Number = Number.trunc(Bits);
  switch (below(8)) {
  case 0:
    return Number.lshr(below(Bits));
  case 1:
    return Number.ashr(below(Bits));
  case 2:
    return Number.lshr(alignDown(below(Bits), LimbBits));
  case 3:
    Number = APInt::getOneBitSet(Bits, below(Bits));
    break;
  case 4: {
    // One bit more than a half, float or double holds: a tie in rounding.
    unsigned Kept = std::min(Bits, std::array{12U, 25U, 54U}[below(3)]);
    Number = Number.getLoBits(Kept) | 1;
    Number.setBit(Kept - 1);
    Number <<= below(Bits - Kept + 1);
    break;
  }
  default:
    return Number;
  }
  Number += below(3);
  --Number;
  return below(2) ? Number : -Number;
}

APInt Inputs::edgeFloat(Scalar Kind) {
  unsigned Stored = APFloat::semanticsPrecision(*Kind.Float) - 1;
  uint64_t Bias = APFloat::semanticsMaxExponent(*Kind.Float);
  // Mostly from a quarter upward, at each scale that the integer types have.
  uint64_t Exponent = Bias - 2 + below(uint64_t(16) << below(8));
  if (!below(16))
    Exponent = below(2) ? 0 : 2 * Bias + 1;
  APInt Number = below(4) ? edgeInteger(Kind.Bits) : APInt(Kind.Bits, 0);
  Number.insertBits(Exponent, Stored, Kind.Bits - Stored - 1);
  Number.setBitVal(Kind.Bits - 1, below(2));
  return Number;
}

/// A dividend that leaves a remainder near zero or near the divisor.
APInt Inputs::nearMultiple(const APInt &Divisor) {
  unsigned Bits = Divisor.getBitWidth();
  APInt Quotient = edgeInteger(Bits).lshr(Divisor.getActiveBits());
  return Quotient * Divisor + below(3) - 1;
}

void Inputs::sample(const Case &C, MutableArrayRef<APInt> Operands) {
  auto Set = [&](unsigned At, const APInt &Number) {
    const Source &From = C.Sources[At];
    Operands[At] = From.Fixed ? *From.Fixed
                              : extend(Number.zextOrTrunc(From.Bits), From,
                                       C.Op.Operands[At].Bits);
  };
  for (auto [At, Kind] : llvm::enumerate(C.Op.Operands))
    Set(At, Kind.Float ? edgeFloat(Kind)
                       : edgeInteger(std::max(1U, C.Sources[At].Bits)));
  unsigned Bits = C.Op.Operands[0].Bits, Last = Operands.size() - 1;
  if (C.Op.Last == Role::ShiftAmount ||
      (C.Op.Last == Role::Rotation && below(2)))
    Set(Last, APInt(32, below(Bits)));
  else if (C.Op.Last == Role::Divisor && below(2))
    Set(0, nearMultiple(Operands[1]));
  else if (Last == 1 && !below(4))
    Set(1, Operands[0] ^ APInt(Bits, below(2)).shl(below(Bits)));
}

bool Inputs::forEach(const Case &C, Visitor Visit) {
  SmallVector<APInt, 3> Operands(C.Sources.size());
  unsigned FreeBits = 0, Bits = C.Op.Operands[0].Bits;
  for (const Source &From : C.Sources)
    FreeBits += From.Bits;
  if (FreeBits <= MaxEnumeratedBits) {
    enumerate(C, Operands, 0, Visit);
    return true;
  }
  if (C.Op.Last == Role::Rotation && 2 * Bits <= MaxEnumeratedBits) {
    // Every pair by every distance, to which some whole turns are added.
    for (unsigned Distance = 0; Distance < Bits; ++Distance)
      enumerate(C, MutableArrayRef(Operands).take_front(2), 0, [&](Numbers) {
        unsigned Turns = below(divideCeil((1U << Bits) - Distance, Bits));
        Operands[2] = APInt(Bits, Distance + Turns * Bits);
        Visit(Operands);
      });
    return false;
  }
  for (unsigned Left = Samples; Left--;) {
    sample(C, Operands);
    Visit(Operands);
  }
  return false;
}

} // namespace exhaust
