// A value in registers is a flat list of leaves: the limbs of an integer or of
// an emulated float, the lanes of an illegal vector, the members of an
// aggregate. Any other value is its own leaf. The padding of a top limb may
// hold anything.

#ifndef SPIRV_LEGALIZE_KERNEL_LEAVES_H
#define SPIRV_LEGALIZE_KERNEL_LEAVES_H

#include "Kernel/Legality.h"
#include "Kernel/LimbBuilder.h"
#include "Kernel/Shape.h"

namespace spirv_legalize {

using Leaves = Limbs;
using LeavesRef = LimbsRef;

/// The fields of a struct, or the elements of an array or a vector.
uint64_t memberCount(llvm::Type *Ty);
llvm::Type *memberType(llvm::Type *Ty, uint64_t Index);

/// Visits what is no aggregate, by the whole path: the back end crashes on a
/// member that is one.
void forEachPath(llvm::Type *Ty, llvm::SmallVectorImpl<unsigned> &Path,
                 llvm::function_ref<void(llvm::Type *)> Visit);

/// Takes the first Count leaves off Rest.
inline LeavesRef takeLeaves(LeavesRef &Rest, size_t Count) {
  LeavesRef Taken = Rest.take_front(Count);
  Rest = Rest.drop_front(Count);
  return Taken;
}

class LeafLayout {
public:
  explicit LeafLayout(const Legality &Types) : Types(Types) {}

  Shape shapeOf(llvm::Type *Ty) const { return {Ty, Types.LimbBits}; }
  bool hasMembers(llvm::Type *Ty) const {
    return Ty->isAggregateType() || (Ty->isVectorTy() && !Types.isLegal(Ty));
  }
  size_t count(llvm::Type *Ty) const;
  llvm::SmallVector<llvm::Type *> typesOf(llvm::Type *Ty) const;
  /// Where the leaves of the member at Path start.
  size_t offsetOf(llvm::Type *Ty, llvm::ArrayRef<unsigned> Path) const;

  /// Undef and poison become zero.
  Leaves ofConstant(llvm::Constant *C) const;
  /// Between leaves and a value of a native type.
  Leaves split(LimbBuilder &B, llvm::Value *Whole) const;
  llvm::Value *join(LimbBuilder &B, llvm::Type *Ty, LeavesRef Value) const;

  /// Between a vector's leaves and those of all its lanes.
  Leaves toLanes(LimbBuilder &B, llvm::Type *Ty, LeavesRef Vector) const;
  Leaves fromLanes(LimbBuilder &B, llvm::Type *Ty, LeavesRef Lanes) const;

  /// Between a float or a native integer and the limbs of its bits.
  Limbs toLimbs(LimbBuilder &B, llvm::Value *Scalar) const;
  llvm::Value *fromLimbs(LimbBuilder &B, llvm::Type *Ty, LimbsRef Bits) const;

  const Legality &Types;

private:
  mutable llvm::DenseMap<llvm::Type *, size_t> Counts;
};

/// Between <3 x i8> and the i32 that stands for it. Other leaves stay.
llvm::Type *widenByteTriple(llvm::Type *Ty);
llvm::Value *widenByteTriple(LimbBuilder &B, llvm::Value *Leaf);
llvm::Value *narrowToLeaf(LimbBuilder &B, llvm::Value *Wide,
                          llvm::Type *LeafTy);

} // namespace spirv_legalize

#endif
