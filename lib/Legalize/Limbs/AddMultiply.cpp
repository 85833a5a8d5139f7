#include "Legalize/Limbs/Arithmetic.h"

using namespace llvm;

namespace spirv_legalize {

/// Above this, four products for each pair of limbs are too much code.
constexpr unsigned MaxLimbsInHalves = 8;

/// Adds Term to Sum, and returns whether that wrapped.
static Value *addTo(LimbBuilder &B, Value *&Sum, Value *Term) {
  Value *Before = Sum;
  Sum = B.add(Before, Term);
  if (isZero(Before) || isZero(Term))
    return B.getFalse();
  return B.compare(CmpInst::ICMP_ULT, Sum, Before);
}

static Value *subtractFrom(LimbBuilder &B, Value *&Rest, Value *Term) {
  Value *Borrow = B.compare(CmpInst::ICMP_ULT, Rest, Term);
  Rest = B.sub(Rest, Term);
  return Borrow;
}

template <typename Step>
static Limbs ripple(LimbBuilder &B, LimbsRef L, LimbsRef R, Step Apply) {
  Limbs Result(L);
  Value *Carry = B.getFalse();
  for (auto [Limb, Term] : zip_equal(Result, R)) {
    Value *First = Apply(B, Limb, Term);
    Value *Second = Apply(B, Limb, B.CreateZExt(Carry, Limb->getType()));
    Carry = B.bitOr(First, Second);
  }
  return Result;
}

Limbs add(LimbBuilder &B, LimbsRef L, LimbsRef R) {
  return ripple(B, L, R, addTo);
}

Limbs subtract(LimbBuilder &B, LimbsRef L, LimbsRef R) {
  return ripple(B, L, R, subtractFrom);
}

static Value *lowHalf(LimbBuilder &B, Value *V) {
  return B.bitAnd(V, constantLike(V, (1ULL << bitsOf(V) / 2) - 1));
}

/// The two limbs of X * Y + First + Second. GPUs and vector units multiply 32
/// by 32 bits. Such products leave room for the addends, so no carry is needed.
static std::pair<Value *, Value *> multiplyHalves(LimbBuilder &B, Value *X,
                                                  Value *Y, Value *First,
                                                  Value *Second) {
  unsigned Half = bitsOf(X) / 2;
  auto Low = [&](Value *V) { return lowHalf(B, V); };
  auto High = [&](Value *V) { return B.lshr(V, Half); };
  auto Step = [&](Value *L, Value *R, Value *One, Value *Other) {
    return B.add(B.mul(L, R), B.add(One, Other));
  };
  Value *Lowest = Step(Low(X), Low(Y), Low(First), Low(Second));
  Value *Cross = Step(High(X), Low(Y), High(First), High(Lowest));
  Value *Middle = Step(Low(X), High(Y), High(Second), Low(Cross));
  return {B.bitOr(Low(Lowest), B.shl(Middle, Half)),
          Step(High(X), High(Y), High(Cross), High(Middle))};
}

/// Sum += L * Digit. A limb of Sum above L is zero.
static void addRowInHalves(LimbBuilder &B, LimbsRef L, Value *Digit,
                           MutableArrayRef<Value *> Sum) {
  Value *Carry = constantLike(Digit, 0);
  for (auto [Limb, Factor] : zip(Sum.drop_back(), L))
    std::tie(Limb, Carry) = multiplyHalves(B, Factor, Digit, Limb, Carry);
  if (Sum.size() <= L.size())
    Sum.back() = B.add(Sum.back(), B.mul(L[Sum.size() - 1], Digit));
  Sum.back() = B.add(Sum.back(), Carry);
}

/// The same by two unbroken chains of carries, which GPUs add at no cost.
static void addRowInLimbs(LimbBuilder &B, LimbsRef L, Value *Digit,
                          MutableArrayRef<Value *> Sum) {
  Limbs Lows(Sum.size(), constantLike(Digit, 0)), Highs = Lows;
  for (auto [Low, Factor] : zip(Lows, L))
    Low = B.mul(Factor, Digit);
  for (auto [High, Factor] : zip(drop_begin(Highs), L))
    High = B.mulHigh(Factor, Digit, false);
  copy(add(B, Sum, add(B, Lows, Highs)), Sum.begin());
}

/// Adds the product of two unsigned numbers to Sum, which is zero above L.
static void schoolbook(LimbBuilder &B, LimbsRef L, LimbsRef R,
                       MutableArrayRef<Value *> Sum, WordForm Words) {
  // The words of an 8-bit limb would be illegal.
  if (Words != WordForm::None && Sum.size() > 1 && bitsOf(L[0]) > 8)
    return multiplyInWords(B, Words, L, R, Sum);
  auto *Fixed = dyn_cast<ConstantInt>(R[0]);
  bool IsShort =
      Fixed && Fixed->getValue().getActiveBits() <= bitsOf(Fixed) / 2;
  bool InHalves = bitsOf(L[0]) != 32 &&
                  (L.size() > 1 || (IsShort && Sum.size() > 1)) &&
                  Sum.size() <= MaxLimbsInHalves;
  for (auto [Row, Digit] : enumerate(R))
    (InHalves ? addRowInHalves : addRowInLimbs)(
        B, L, Digit, Sum.drop_front(Row).take_front(L.size() + 1));
}

/// The two limbs of the product of two signed ones.
static Limbs multiplySigned(LimbBuilder &B, Value *X, Value *Y) {
  unsigned Half = bitsOf(X) / 2;
  auto FitsHalf = [&](Value *V) {
    return Half == 32 && isa<SExtInst>(V) &&
           bitsOf(cast<User>(V)->getOperand(0)) <= Half;
  };
  if (FitsHalf(Y))
    std::swap(X, Y);
  if (!FitsHalf(X))
    return {B.mul(X, Y), B.mulHigh(X, Y, true)};
  // An index times a stride: two products in place of four.
  Value *Lower = B.mul(X, lowHalf(B, Y));
  Value *Upper = B.add(B.mul(X, B.ashr(Y, Half)), B.ashr(Lower, Half));
  return {B.bitOr(lowHalf(B, Lower), B.shl(Upper, Half)), B.ashr(Upper, Half)};
}

namespace {

/// A factor without the limbs that only extend it.
struct Factor {
  LimbsRef Digits;
  /// All ones if the value is Digits minus the next power of the limb base.
  Value *Sign;

  explicit Factor(LimbsRef Number) {
    unsigned Signed = signedLength(Number), Unsigned = unsignedLength(Number);
    Digits = Number.take_front(std::min(Signed, Unsigned));
    Sign = Signed < Unsigned ? Number[Signed] : constantLike(Number[0], 0);
  }
};

} // namespace

Limbs multiplyAdd(LimbBuilder &B, LimbsRef L, LimbsRef R, LimbsRef Addend,
                  WordForm Words) {
  Factor X(L), Y(R);
  if (X.Digits.size() < Y.Digits.size())
    std::swap(X, Y);
  bool Signed = !isZero(X.Sign) || !isZero(Y.Sign);
  // The first row takes the addend along, if it is as long.
  bool IsFused = X.Digits.size() == L.size() ||
                 (!Signed && unsignedLength(Addend) <= X.Digits.size());
  unsigned Length = std::min(L.size(), X.Digits.size() + Y.Digits.size());
  Limbs Product(Length, constantLike(L[0], 0));
  if (!IsFused && Signed && signedLength(L) == 1 && signedLength(R) == 1) {
    Product = multiplySigned(B, L[0], R[0]);
  } else {
    if (IsFused)
      Product = Limbs(Addend.take_front(Length));
    schoolbook(B, X.Digits, Y.Digits, Product, Words);
    for (auto [Negative, Other] : {std::pair(X, Y), std::pair(Y, X)}) {
      Limbs Excess(Negative.Digits.size(), constantLike(L[0], 0));
      for (Value *Digit : Other.Digits)
        Excess.push_back(B.bitAnd(Digit, Negative.Sign));
      Product = subtract(B, Product, LimbsRef(Excess).take_front(Length));
    }
  }
  if (Length < L.size())
    Product.resize(L.size(),
                   Signed ? B.signOf(Product.back()) : constantLike(L[0], 0));
  return IsFused ? Product : add(B, Product, Addend);
}

} // namespace spirv_legalize
