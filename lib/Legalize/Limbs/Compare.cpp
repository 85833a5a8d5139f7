#include "Legalize/Limbs/Arithmetic.h"

using namespace llvm;

namespace spirv_legalize {

static Value *compareOrder(LimbBuilder &B, CmpInst::Predicate Pred, LimbsRef L,
                           LimbsRef R) {
  // What the limbs below decide, should the ones above be equal.
  Value *Tie = B.getInt1(CmpInst::isTrueWhenEqual(Pred));
  for (unsigned At = 0; At < L.size(); ++At) {
    CmpInst::Predicate Here =
        At + 1 == L.size() ? Pred : ICmpInst::getUnsignedPredicate(Pred);
    auto Order = [&](bool OrEqual) {
      return B.compare(OrEqual ? CmpInst::getNonStrictPredicate(Here)
                               : CmpInst::getStrictPredicate(Here),
                       L[At], R[At]);
    };
    if (isa<ConstantInt>(Tie)) {
      Tie = Order(!isZero(Tie));
      continue;
    }
    // GPUs keep conditions in masks, of which a select is dear.
    Value *IsTied = B.bitAnd(B.compare(CmpInst::ICMP_EQ, L[At], R[At]), Tie);
    Tie = B.bitOr(Order(false), IsTied);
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
