#include "Kernel/PointerOrigins.h"
#include "Kernel/Storage.h"
#include "Support/Sources.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/Support/KnownBits.h"
#include <numeric>

using namespace llvm;

namespace spirv_legalize {

/// Returns the constant part; the strides of the rest go into Period.
static int64_t offsetOf(GEPOperator &Address, const DataLayout &DL,
                        int64_t &Period) {
  int64_t Offset = 0;
  for (auto Step = gep_type_begin(Address); Step != gep_type_end(Address);
       ++Step) {
    KnownBits Index = computeKnownBits(Step.getOperand(), DL);
    if (StructType *Struct = Step.getStructTypeOrNull())
      Offset += memberOffset(DL, Struct, Index.getConstant().getZExtValue());
    else if (int64_t Stride = Step.getSequentialElementStride(DL);
             Index.isConstant())
      Offset += Stride * Index.getConstant().getSExtValue();
    else
      Period = std::gcd(Period,
                        Stride << std::min(Index.countMinTrailingZeros(), 16U));
  }
  return Offset;
}

/// The pointers of which V is one; none if V is where the walk ends.
static SmallVector<Value *> basesOf(Value *V) {
  if (isa<GEPOperator, AddrSpaceCastOperator, BitCastOperator, FreezeInst>(V))
    return {cast<User>(V)->getOperand(0)};
  return SmallVector<Value *>(
      map_range(sourcesOf(*V), [](Use *U) { return U->get(); }));
}

PointerOrigins::PointerOrigins(Value *Pointer, const DataLayout &DL) {
  SmallDenseMap<Value *, int64_t> Seen;
  SmallVector<Origin> Work{{Pointer, 0}};
  while (!Work.empty()) {
    Origin At = Work.pop_back_val();
    if (auto [Before, IsNew] = Seen.try_emplace(At.Object, At.Offset); !IsNew) {
      Period = std::gcd(Period, At.Offset - Before->second);
      continue;
    }
    SmallVector<Value *> Sources = basesOf(At.Object);
    // Other modules may pass anything.
    auto *Parameter = dyn_cast<Argument>(At.Object);
    if (Sources.empty() ||
        (Parameter && (!Parameter->getParent()->hasLocalLinkage() ||
                       Parameter->getParent()->hasAddressTaken() ||
                       Parameter->hasByValAttr())))
      Found.push_back(At);
    if (auto *Address = dyn_cast<GEPOperator>(At.Object))
      At.Offset += offsetOf(*Address, DL, Period);
    for (Value *Source : Sources)
      Work.push_back({Source, At.Offset});
  }
}

bool PointerOrigins::mayOverlap(const Origin &From, int64_t Size,
                                int64_t OtherOffset, int64_t OtherSize) const {
  int64_t Reach = OtherOffset + OtherSize - 1 - From.Offset;
  if (Period)
    Reach = (Reach % Period + Period) % Period;
  return Reach >= 0 && Reach < Size + OtherSize - 1;
}

} // namespace spirv_legalize
