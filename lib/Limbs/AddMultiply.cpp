#include "Limbs/Arithmetic.h"

using namespace llvm;

namespace spirv_legalize {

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

/// The low Length limbs of the product of two unsigned numbers.
static Limbs schoolbook(LimbBuilder &B, LimbsRef L, LimbsRef R,
                        unsigned Length) {
  Type *LimbTy = L[0]->getType();
  Limbs Product(Length, Constant::getNullValue(LimbTy));
  for (unsigned Row = 0; Row < R.size(); ++Row) {
    Value *Carry = Constant::getNullValue(LimbTy);
    unsigned At = Row;
    for (; At < Length && At - Row < L.size(); ++At) {
      Value *Low = B.mul(L[At - Row], R[Row]);
      if (At + 1 == Length) {
        Product[At] = B.add(B.add(Product[At], Low), Carry);
        continue;
      }
      // A product plus two limbs fits in two limbs, so High cannot wrap.
      Value *High = B.mulHigh(L[At - Row], R[Row], false);
      for (Value *Term : {Low, Carry})
        High = B.add(High, B.CreateZExt(addTo(B, Product[At], Term), LimbTy));
      Carry = High;
    }
    if (At < Length)
      Product[At] = Carry;
  }
  return Product;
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

Limbs multiply(LimbBuilder &B, LimbsRef L, LimbsRef R) {
  Factor X(L), Y(R);
  bool Signed = !isZero(X.Sign) || !isZero(Y.Sign);
  unsigned Length = std::min(L.size(), X.Digits.size() + Y.Digits.size());
  Limbs Product;
  if (Signed && signedLength(L) == 1 && signedLength(R) == 1) {
    Product = {B.mul(L[0], R[0]), B.mulHigh(L[0], R[0], true)};
  } else {
    Product = schoolbook(B, X.Digits, Y.Digits, Length);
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
  return Product;
}

} // namespace spirv_legalize
