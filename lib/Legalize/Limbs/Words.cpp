#include "Legalize/Limbs/Words.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace spirv_legalize {

using namespace PatternMatch;

// With 32-bit limbs, a limb is a word already. Narrower limbs are for tests.
WordForm wordFormOf(const Profile &Target) {
  if (!Target.runsOnlyOnGPUs() || Target.LimbBits == 32)
    return WordForm::None;
  return Target.names(Driver::Mesa) || Target.LimbBits == 8
             ? WordForm::WideSums
             : WordForm::Comparisons;
}

std::pair<Value *, Value *> multiplyAddWords(LimbBuilder &B, WordForm Form,
                                             Value *X, Value *Y, Value *First,
                                             Value *Second) {
  Type *Word = X->getType();
  if (Form == WordForm::WideSums) {
    auto Widen = [&](Value *V) {
      return B.CreateZExt(V, B.getIntNTy(2 * bitsOf(V)));
    };
    Value *Sum =
        B.add(B.add(B.mul(Widen(X), Widen(Y)), Widen(First)), Widen(Second));
    return {B.CreateTrunc(Sum, Word), B.field(Sum, bitsOf(X), Word)};
  }
  Value *Low = B.mul(X, Y), *High = B.mulHigh(X, Y, false);
  for (Value *Term : {First, Second}) {
    bool MayCarry = !isZero(Low);
    Low = B.add(Low, Term);
    if (MayCarry)
      High = B.add(High,
                   B.CreateZExt(B.compare(CmpInst::ICMP_ULT, Low, Term), Word));
  }
  return {Low, High};
}

/// LLVM's analysis of known bits cannot be asked while phis are unfilled.
static bool fitsWord(Value *Limb) {
  Value *Source = nullptr;
  const APInt *C = nullptr;
  unsigned WordBits = bitsOf(Limb) / 2;
  return (match(Limb, m_ZExt(m_Value(Source))) && bitsOf(Source) <= WordBits) ||
         (match(Limb, m_And(m_Value(), m_APInt(C))) &&
          C->getActiveBits() <= WordBits) ||
         (match(Limb, m_LShr(m_Value(), m_APInt(C))) && C->uge(WordBits));
}

static Limbs wordsOf(LimbBuilder &B, LimbsRef Number) {
  Limbs Words;
  for (Value *Limb : Number) {
    Type *Word = B.getIntNTy(bitsOf(Limb) / 2);
    Words.append({B.CreateTrunc(Limb, Word),
                  fitsWord(Limb) ? Constant::getNullValue(Word)
                                 : B.field(Limb, bitsOf(Limb) / 2, Word)});
  }
  return Words;
}

void multiplyInWords(LimbBuilder &B, WordForm Form, LimbsRef L, LimbsRef R,
                     MutableArrayRef<Value *> Sum) {
  Limbs Columns = wordsOf(B, L), Rows = wordsOf(B, R), Words = wordsOf(B, Sum);
  for (auto [Row, Digit] : enumerate(Rows)) {
    if (isZero(Digit))
      continue;
    Value *Carry = constantLike(Digit, 0);
    for (auto [Word, Factor] : zip(drop_begin(Words, Row), Columns))
      std::tie(Word, Carry) =
          multiplyAddWords(B, Form, Factor, Digit, Word, Carry);
    if (Row + Columns.size() < Words.size())
      Words[Row + Columns.size()] = Carry;
  }
  for (auto [At, Limb] : enumerate(Sum))
    Limb = joinLimbs(B, LimbsRef(Words).slice(2 * At, 2), Limb->getType());
}

} // namespace spirv_legalize
