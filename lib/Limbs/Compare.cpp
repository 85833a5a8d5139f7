#include "Limbs/Arithmetic.h"

using namespace llvm;

namespace spirv_legalize {

static Value *compareOrder(LimbBuilder &B, CmpInst::Predicate Pred, LimbsRef L,
                           LimbsRef R) {
  // What the limbs below decide, should the ones above be equal.
  Value *Tie = B.getInt1(CmpInst::isTrueWhenEqual(Pred));
  for (unsigned At = 0; At < L.size(); ++At) {
    CmpInst::Predicate Here =
        At + 1 == L.size() ? Pred : ICmpInst::getUnsignedPredicate(Pred);
    Here = isZero(Tie) ? CmpInst::getStrictPredicate(Here)
                       : CmpInst::getNonStrictPredicate(Here);
    Value *Order = B.compare(Here, L[At], R[At]);
    Tie = isa<ConstantInt>(Tie)
              ? Order
              : B.select(B.compare(CmpInst::ICMP_EQ, L[At], R[At]), Tie, Order);
  }
  return Tie;
}

Value *compare(LimbBuilder &B, CmpInst::Predicate Pred, LimbsRef L,
               LimbsRef R) {
  // Sign extension keeps both the signed and the unsigned order.
  unsigned Length = std::max(signedLength(L), signedLength(R));
  L = L.take_front(Length);
  R = R.take_front(Length);
  if (Length == 1)
    return B.compare(Pred, L[0], R[0]);
  if (!ICmpInst::isEquality(Pred))
    return compareOrder(B, Pred, L, R);
  Value *Difference = constantLike(L[0], 0);
  for (auto [Left, Right] : zip_equal(L, R))
    Difference = B.bitOr(Difference, B.bitXor(Left, Right));
  return B.compare(Pred, Difference, constantLike(Difference, 0));
}

} // namespace spirv_legalize
