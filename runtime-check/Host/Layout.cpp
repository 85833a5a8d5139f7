#include "Host/Layout.h"

#include "llvm/IR/DerivedTypes.h"

using namespace llvm;

namespace spirv_run {

static bool isEvent(Type *Ty) {
  return Ty->isTargetExtTy() && Ty->getTargetExtName() == "spirv.Event";
}

bool isRepresentable(Type *Ty) {
  if (Ty->isAggregateType() || isa<FixedVectorType>(Ty))
    return Ty->isSized() && all_of(Ty->subtypes(), isRepresentable);
  return Ty->isVoidTy() || isEvent(Ty) || Ty->isIntOrPtrTy() ||
         (Ty->isFloatingPointTy() && !Ty->isPPC_FP128Ty());
}

uint64_t memberCount(Type *Aggregate) {
  return Aggregate->isStructTy() ? Aggregate->getStructNumElements()
                                 : Aggregate->getArrayNumElements();
}

Type *memberType(Type *Aggregate, uint64_t Index) {
  return Aggregate->getContainedType(Aggregate->isStructTy() ? Index : 0);
}

uint64_t memberOffset(const DataLayout &DL, Type *Aggregate, uint64_t Index) {
  if (auto *Struct = dyn_cast<StructType>(Aggregate))
    return DL.getStructLayout(Struct)->getElementOffset(Index);
  return Index *
         DL.getTypeAllocSize(Aggregate->getArrayElementType()).getFixedValue();
}

static void addFields(const DataLayout &DL, Type *Ty, uint64_t Offset,
                      SmallVectorImpl<Field> &Fields) {
  if (Ty->isAggregateType()) {
    for (uint64_t I = 0; I < memberCount(Ty); ++I)
      addFields(DL, memberType(Ty, I), Offset + memberOffset(DL, Ty, I),
                Fields);
    return;
  }
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  unsigned Lanes = Vector ? Vector->getNumElements() : 1;
  unsigned Bits = DL.getTypeSizeInBits(Ty->getScalarType());
  if (Bits % 8)
    return Fields.push_back({Offset, Bits, Lanes});
  for (uint64_t Lane = 0; Lane < Lanes; ++Lane)
    Fields.push_back({Offset + Lane * Bits / 8, Bits, 1});
}

SmallVector<Field> fieldsOf(const DataLayout &DL, Type *Ty) {
  SmallVector<Field> Fields;
  if (Ty->isSized())
    addFields(DL, Ty, 0, Fields);
  return Fields;
}

Widths widthsOf(const DataLayout &DL, Type *Ty) {
  Widths All;
  for (const Field &F : fieldsOf(DL, Ty))
    All.append(F.Lanes, F.LaneBits);
  return All;
}

} // namespace spirv_run
