#include "Suites.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace exhaust {

using Cases = std::vector<Case>;

static auto narrowWidths() { return seq_inclusive(1U, 10U); }

static void addAll(Cases &Suite, const Operations &Ops) {
  for (const Operation &Op : Ops)
    Suite.emplace_back(Op);
}

static Cases pairs() {
  Cases Suite;
  for (unsigned Bits : narrowWidths()) {
    for (const Operation &Op : integerOperations(Bits)) {
      Suite.emplace_back(Op);
      if (Op.Last == Role::Divisor)
        Suite.push_back(Case(Op).inLoop());
    }
    addAll(Suite, choices(Bits));
    for (unsigned Scale : {0U, Bits - 1})
      addAll(Suite, fixedPointOperations(Bits, Scale));
    addAll(Suite, floatConversions(Bits));
    for (unsigned To : seq_inclusive(1U, 25U))
      addAll(Suite, resizes(Bits, To));
  }
  // bswap has no narrower type.
  for (const Operation &Op : integerOperations(16))
    if (Op.Operands.size() == 1)
      Suite.emplace_back(Op);
  return Suite;
}

static SmallVector<APInt> edgeConstants(unsigned Bits) {
  return {APInt::getZero(Bits), APInt(Bits, 1), APInt::getAllOnes(Bits),
          APInt::getSignedMinValue(Bits), APInt::getSignedMaxValue(Bits)};
}

static Cases constants() {
  Cases Suite;
  for (unsigned Bits : narrowWidths())
    for (const Operation &Op : integerOperations(Bits)) {
      Case Free(Op);
      unsigned Last = Op.Operands.size() - 1;
      unsigned End = Op.Last == Role::ShiftAmount ? Bits
                     : Op.Last == Role::Rotation
                         ? std::min(Bits + 2, 1U << Bits)
                         : 1U << Bits;
      if (Op.Last != Role::Plain)
        for (unsigned Value : seq<unsigned>(Op.Last == Role::Divisor, End))
          Suite.push_back(Free.withConstant(Last, APInt(Bits, Value)));
      // One width of one limb, and one of two.
      if (Last != 1 || (Bits != 5 && Bits != 9))
        continue;
      for (const APInt &Value : edgeConstants(Bits)) {
        Suite.push_back(Free.withConstant(0, Value));
        if (Op.Last == Role::Plain && !Value.isZero())
          Suite.push_back(Free.withConstant(1, Value));
      }
    }
  return Suite;
}

/// Operands whose upper limbs are known to be zero or to repeat the sign.
static void addShortOperands(Cases &Suite, const Case &Free,
                             ArrayRef<unsigned> Lengths) {
  SmallVector<Source> Forms = {Free.Sources[0]};
  for (unsigned Bits : Lengths)
    Forms.append({{Bits, false}, {Bits, true}});
  for (const Source &Left : Forms) {
    if (Free.Sources.size() == 1)
      Suite.push_back(Free.with(0, Left));
    else
      for (const Source &Right : Forms)
        Suite.push_back(Free.with(0, Left).with(1, Right));
  }
}

static Cases edges(unsigned Limb) {
  Cases Suite;
  // A multiply of 13 limbs is a loop.
  for (unsigned Bits : {2 * Limb + 1, 4 * Limb, 6 * Limb, 13 * Limb - 3}) {
    addAll(Suite, integerOperations(Bits));
    addAll(Suite, choices(Bits));
    addAll(Suite, floatConversions(Bits));
    for (unsigned Other : {1U, Limb - 1, Limb, Limb + 1, 3 * Limb}) {
      addAll(Suite, resizes(Bits, Other));
      addAll(Suite, resizes(Other, Bits));
    }
  }
  return Suite;
}

/// Operands of which masks and shifts make some bits known.
static void addKnownBits(Cases &Suite, const Operation &Op, unsigned Limb) {
  unsigned Bits = Op.Operands[0].Bits, Last = Op.Operands.size() - 1;
  auto Add = [&](Instruction::BinaryOps How, const APInt &By) {
    Suite.emplace_back(withKnownBits(Op, Last, How, By));
  };
  if (Op.Last == Role::ShiftAmount || Op.Last == Role::Rotation) {
    Add(Instruction::And, APInt(Bits, Limb - 1));
    Add(Instruction::And, -APInt(Bits, Limb));
    Add(Instruction::Or, APInt(Bits, Limb));
    return;
  }
  Add(Instruction::Or, APInt::getBitsSetFrom(Bits, 2 * Limb));
  Add(Instruction::Shl, APInt(Bits, Limb));
  for (auto How : {Instruction::LShr, Instruction::AShr}) {
    APInt By(Bits, 2 * Limb - 1);
    Suite.emplace_back(withKnownBits(Last ? withKnownBits(Op, 0, How, By) : Op,
                                     Last, How, By));
  }
}

static Cases narrowing(unsigned Limb) {
  Cases Suite;
  for (const Operation &Op : integerOperations(4 * Limb - 3))
    if (!StringRef(Op.Name).contains(".fix"))
      addKnownBits(Suite, Op, Limb);
  for (const Operation &Op : integerOperations(4 * Limb - 3))
    if (Op.Last == Role::Factor)
      addShortOperands(Suite, Case(Op), {Limb - 1, Limb, Limb + 1, 2 * Limb});
    else if (!StringRef(Op.Name).contains(".fix"))
      addShortOperands(Suite, Case(Op), {Limb});
  for (const Operation &Op : floatConversions(4 * Limb - 3))
    if (!Op.Operands[0].Float) {
      addShortOperands(Suite, Case(Op), {Limb, Limb + 1});
      addKnownBits(Suite, Op, Limb);
    }
  return Suite;
}

/// Of one to three limbs. A digit's estimate is worst where the leading limb is
/// small and the others are large.
static SmallVector<APInt> divisors(unsigned Bits, unsigned Limb) {
  SmallVector<APInt> Found = {APInt(Bits, 3), APInt(Bits, 10), -APInt(Bits, 7)};
  for (unsigned Length = 1; Length <= 3 && Length * Limb <= Bits; ++Length) {
    APInt Top = APInt::getOneBitSet(Bits, Length * Limb - 1);
    APInt Lower = APInt::getLowBitsSet(Bits, (Length - 1) * Limb);
    Found.append({Top, Top + 1, Top - 1, Top | Lower, Top + Lower + Lower + 1,
                  Top + Top.lshr(Limb / 2) + Top.lshr(Limb - 3) + Lower});
  }
  return Found;
}

static Operations divisions(unsigned Bits) {
  Operations Found = integerOperations(Bits);
  erase_if(Found, [](const Operation &Op) { return Op.Last != Role::Divisor; });
  // Each remainder follows its division.
  for (unsigned At : {0, 2})
    Found.push_back(withBothResults(Found[At], Found[At + 1]));
  return Found;
}

static Cases division(unsigned Limb) {
  Cases Suite;
  // Up to four limbs are unrolled, and more are a loop.
  for (unsigned Bits : {2 * Limb, 3 * Limb - 1, 4 * Limb, 5 * Limb, 9 * Limb})
    for (const Operation &Op : divisions(Bits)) {
      Case Free(Op);
      Suite.insert(Suite.end(), {Free, Free.inLoop()});
      for (bool Signed : {false, true})
        Suite.push_back(Free.with(1, {Limb, Signed}).inLoop());
      if (Bits <= 5 * Limb)
        for (const APInt &Divisor : divisors(Bits, Limb))
          Suite.push_back(Free.withConstant(1, Divisor));
      if (Bits == 5 * Limb)
        addShortOperands(Suite, Free, {Limb, 2 * Limb, 4 * Limb + 1});
    }
  return Suite;
}

static void addFoldedRemainders(Cases &Suite, unsigned Bits, unsigned Limb) {
  for (const Operation &Op : divisions(Bits)) {
    if (!StringRef(Op.Name).drop_front().starts_with("rem"))
      continue;
    for (unsigned K : {Bits / 2 - 3, Bits / 2, Bits / 2 + 1, Bits - 1, Bits})
      for (uint64_t C : {UINT64_C(1), UINT64_C(3), UINT64_C(5),
                         (UINT64_C(1) << std::min(K, Limb) / 2) - 1,
                         (UINT64_C(1) << std::min(K, Limb) / 2) + 1})
        Suite.push_back(
            Case(Op).withConstant(1, APInt::getLowBitsSet(Bits, K) - (C - 1)));
  }
}

/// The forms for special moduli, and for factors that are reduced already.
static Cases moduli(unsigned Limb) {
  Cases Suite;
  for (unsigned Bits : {2 * Limb, 3 * Limb - 1, 8 * Limb})
    addFoldedRemainders(Suite, Bits, Limb);
  for (const Operation &Op : divisions(2 * Limb))
    for (unsigned Factor : {Limb - 1, Limb, Limb + 1}) {
      Case Product = Case(productModulo(Op, Limb)).with(1, {Factor});
      Suite.push_back(Product.with(2, {Limb}).inLoop());
      Suite.push_back(Product.withConstant(2, APInt(2 * Limb, 101)));
    }
  for (unsigned K : {2 * Limb, 4 * Limb, 6 * Limb})
    for (const APInt &Modulus :
         {APInt::getAllOnes(K) - 18, APInt::getSplat(K, APInt(8, 0x35))})
      for (unsigned Bits : {K + 1, K + Limb, 2 * K, 2 * K + 1}) {
        Suite.emplace_back(montgomery(Modulus, Bits, false, 0));
        Suite.emplace_back(montgomery(Modulus, Bits, false, 1));
        Suite.emplace_back(montgomery(Modulus, Bits, true, 0));
        Suite.push_back(Case(Suite.back()).with(0, {K}).with(1, {K}));
      }
  return Suite;
}

/// What a GPU computes in words. On 8-bit limbs, the narrow ones run on all
/// operands.
static Cases words(unsigned Limb) {
  Cases Suite;
  for (unsigned Bits : {Limb - 1, Limb, Limb + 2, 2 * Limb, 3 * Limb - 1,
                        4 * Limb, 8 * Limb, 9 * Limb}) {
    for (const Operation &Op : divisions(Bits)) {
      Case Free(Op);
      Suite.insert(Suite.end(), {Free, Free.inLoop()});
      if (Bits < 2 * Limb || Bits > 4 * Limb)
        continue;
      addShortOperands(Suite, Free, {Limb});
      Suite.push_back(Free.with(1, {Limb}).inLoop());
      Suite.push_back(Free.withConstant(1, divisors(Bits, Limb).back()));
    }
    for (const Operation &Op : integerOperations(Bits))
      if (Op.Last == Role::Factor && Bits >= 2 * Limb && Bits <= 4 * Limb)
        addShortOperands(Suite, Case(Op), {Limb / 2, Limb});
  }
  return Suite;
}

static Cases widest() {
  Cases Suite;
  for (const Operation &Op : integerOperations(4096))
    if (Op.Last == Role::Factor || Op.Last == Role::Divisor)
      Suite.emplace_back(Op);
  // Wide enough to overflow a double.
  addAll(Suite, floatConversions(1030));
  return Suite;
}

Cases suiteNamed(StringRef Name, unsigned LimbBits) {
  Cases Suite = Name == "pairs"       ? pairs()
                : Name == "constants" ? constants()
                : Name == "edges"     ? edges(LimbBits)
                : Name == "narrowing" ? narrowing(LimbBits)
                : Name == "division"  ? division(LimbBits)
                : Name == "moduli"    ? moduli(LimbBits)
                : Name == "words"     ? words(LimbBits)
                : Name == "widest"    ? widest()
                                      : Cases();
  StringSet<> Seen;
  erase_if(Suite, [&](const Case &C) { return !Seen.insert(C.name()).second; });
  return Suite;
}

} // namespace exhaust
