// Describes how an integer type is spread over limbs. For example, i24 is one
// i32, and i65 is two i64.

#ifndef SPIRV_LEGALIZE_KERNEL_SHAPE_H
#define SPIRV_LEGALIZE_KERNEL_SHAPE_H

#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/MathExtras.h"

namespace spirv_legalize {

struct Shape {
  unsigned Bits;
  llvm::IntegerType *LimbTy;
  unsigned Count;

  Shape(llvm::Type *Ty, unsigned WidestLimb) : Bits(Ty->getIntegerBitWidth()) {
    unsigned Limb = Bits == 1 ? 1
                              : std::clamp<unsigned>(llvm::PowerOf2Ceil(Bits),
                                                     8, WidestLimb);
    LimbTy = llvm::IntegerType::get(Ty->getContext(), Limb);
    Count = llvm::divideCeil(Bits, Limb);
  }

  unsigned limbBits() const { return LimbTy->getBitWidth(); }
  /// The bits of the top limb that are not part of the value.
  unsigned paddingBits() const { return Count * limbBits() - Bits; }
  /// The bits of limb Index that are part of the value.
  unsigned bitsIn(unsigned Index) const {
    return std::min(limbBits(), Bits - Index * limbBits());
  }
};

} // namespace spirv_legalize

#endif
