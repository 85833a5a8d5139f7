#include "Legalize/Rewrite/ValueTable.h"
#include "Support/Functions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace spirv_legalize {

void ValueTable::replace(Value *Old, Leaves New, Instruction *Anchor) {
  assert(New.size() == Layout.count(Old->getType()));
  Entries[Old] = {std::move(New), Anchor, nullptr};
}

ValueTable::Entry &ValueTable::entryOf(Value *V) {
  auto [Found, IsNew] = Entries.try_emplace(V, Entry{{}, nullptr, V});
  Entry &Known = Found->second;
  if (!IsNew)
    return Known;
  if (auto *C = dyn_cast<Constant>(V)) {
    Known.Parts = Layout.ofConstant(C);
  } else {
    assert(Layout.Types.isNative(V->getType()) && "used before its rewrite");
    if (V->getType()->isAggregateType() || !Layout.Types.isLegal(V->getType()))
      insertAfterDefinition(B, V);
    Known.Parts = Layout.split(B, V);
  }
  return Known;
}

LeavesRef ValueTable::raw(Value *V) { return entryOf(V).Parts; }

Leaves ValueTable::take(Value *V) {
  Entry &Known = entryOf(V);
  if (Known.Anchor && V->hasOneUse() && Layout.hasMembers(V->getType()))
    return std::move(Known.Parts);
  return Known.Parts;
}

Limbs ValueTable::extended(Value *V, bool Signed) {
  Limbs Number(raw(V));
  Shape Form = Layout.shapeOf(V->getType());
  Number.back() =
      extendLimb(Number.back(), Form.bitsIn(Form.Count - 1), Signed);
  return Number;
}

Value *ValueTable::extendLimb(Value *Top, unsigned Bits, bool Signed) {
  unsigned Padding = bitsOf(Top) - Bits;
  if (!Padding)
    return Top;
  Value *&Result = Extensions[{Top, Bits, Signed}];
  if (Result)
    return Result;
  const DataLayout &DL = Layout.Types.ModuleLayout;
  if (Signed ? ComputeNumSignBits(Top, DL) > Padding
             : computeKnownBits(Top, DL).countMinLeadingZeros() >= Padding)
    return Result = Top;
  assert(!isa<ConstantExpr>(Top) && "an earlier step expands these");
  if (!isa<Constant>(Top))
    insertAfterDefinition(B, Top);
  return Result = Signed ? B.ashr(B.shl(Top, Padding), Padding)
                         : B.bitAnd(Top, B.getInt(APInt::getLowBitsSet(
                                             bitsOf(Top), Bits)));
}

Value *ValueTable::whole(Value *V) {
  auto Found = Entries.find(V);
  if (Found == Entries.end())
    return V;
  Entry &Known = Found->second;
  if (!Known.Whole) {
    B.SetInsertPoint(Known.Anchor);
    Known.Whole = Layout.join(B, V->getType(), Known.Parts);
  }
  return Known.Whole;
}

} // namespace spirv_legalize
