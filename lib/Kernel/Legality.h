// Decides which types and instructions may stay as they are.

#ifndef SPIRV_LEGALIZE_KERNEL_LEGALITY_H
#define SPIRV_LEGALIZE_KERNEL_LEGALITY_H

#include "Kernel/Profile.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

inline bool isBoolVector(const llvm::Type *Ty) {
  return Ty->isVectorTy() && Ty->isIntOrIntVectorTy(1);
}

inline unsigned laneCount(const llvm::Type *Ty) {
  return llvm::cast<llvm::FixedVectorType>(Ty)->getNumElements();
}

/// Intel's runtime corrupts <3 x i8> in a signature or a phi.
inline bool isByteTriple(const llvm::Type *Ty) {
  return Ty->isVectorTy() && Ty->isIntOrIntVectorTy(8) && laneCount(Ty) == 3;
}

inline bool isLongFloat(const llvm::Type *Ty) {
  return Ty->isFPOrFPVectorTy() && Ty->getScalarSizeInBits() > 64;
}

class Legality {
public:
  Legality(const llvm::Module &M, const Profile &Target);

  /// Whether a value of this type may live in a register as it is.
  bool isLegal(llvm::Type *Ty) const { return fits(Ty, LimbBits); }
  /// Whether SPIR-V can spell the type. With narrow limbs, such a type may
  /// still meet an address or a builtin.
  bool isNative(llvm::Type *Ty) const { return fits(Ty, 64); }
  /// Whether the type may describe memory: it is legal, and the device lays it
  /// out as the module does.
  bool isPortable(llvm::Type *Ty) const;

  /// The integer of its bits for an emulated float, and otherwise the type
  /// itself.
  llvm::Type *heldAs(llvm::Type *Ty) const;

  /// Whether I has a result or an operand of a float that the device lacks.
  bool hasEmulatedFloat(const llvm::Instruction &I) const;
  bool hasIllegalType(const llvm::Instruction &I) const;
  /// Whether I takes and gives native types whole, whatever the limb width.
  bool isBoundary(const llvm::Instruction &I) const;
  /// Whether the type rewrite must replace I.
  bool needsRewrite(const llvm::Instruction &I) const;

  /// Whether a parameter or result of this type travels as another type.
  bool needsCarrier(llvm::Type *Ty, bool InKernel) const;
  bool needsCarriers(llvm::FunctionType *Signature, bool InKernel) const;

  /// Whether an address may take an index of this type.
  bool isIndex(llvm::Type *Ty) const {
    return Ty == IndexTy || (isLegal(Ty) && !Ty->isIntegerTy(1)) ||
           Ty->isIntegerTy(32);
  }
  /// The device's size_t.
  llvm::IntegerType *indexType() const { return IndexTy; }

  /// A legal type that holds the bits of an address.
  llvm::Type *addressCarrier() const;

  const unsigned LimbBits;
  const llvm::DataLayout &ModuleLayout;
  const llvm::DataLayout DeviceLayout;

private:
  bool fits(llvm::Type *Ty, unsigned MaxBits) const;
  bool computePortable(llvm::Type *Ty) const;
  bool isGlue(const llvm::Instruction &I) const;

  const Profile &Target;
  llvm::IntegerType *IndexTy;
  // Types share their members, so a walk without these could be exponential.
  mutable llvm::DenseMap<std::pair<llvm::Type *, unsigned>, bool> Fitting;
  mutable llvm::DenseMap<llvm::Type *, bool> Portable;
};

bool holdsPointer(llvm::Type *Ty);

} // namespace spirv_legalize

#endif
