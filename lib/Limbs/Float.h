// Conversions between half, float or double and integers wider than a limb.
// They use integer operations alone, and no branch.

#ifndef SPIRV_LEGALIZE_LIMBS_FLOAT_H
#define SPIRV_LEGALIZE_LIMBS_FLOAT_H

#include "Limbs/LimbBuilder.h"

namespace spirv_legalize {

/// Rounds to nearest, ties to even; what is too large becomes infinity.
llvm::Value *integerToFloat(LimbBuilder &B, llvm::Value *V, llvm::Type *FloatTy,
                            bool Signed, unsigned LimbBits);

/// Rounds toward zero. Out of range the result is arbitrary, but not poison.
llvm::Value *floatToInteger(LimbBuilder &B, llvm::Value *V, llvm::Type *IntTy,
                            bool Signed);

/// llvm.fptosi.sat and llvm.fptoui.sat, by a plain conversion that is in range.
llvm::Value *floatToIntegerSaturating(LimbBuilder &B, llvm::Value *V,
                                      llvm::Type *IntTy, bool Signed);

inline llvm::Value *bitsOfFloat(LimbBuilder &B, llvm::Value *V) {
  return B.CreateBitCast(V, B.getIntNTy(bitsOf(V)));
}

/// Widens a half, and leaves any other value as it is.
inline llvm::Value *atLeastFloat(LimbBuilder &B, llvm::Value *V) {
  return V->getType()->isHalfTy() ? B.CreateFPExt(V, B.getFloatTy()) : V;
}

/// The nearest i32, which has the same effect as an exponent.
llvm::Value *clampExponent(LimbBuilder &B, llvm::Value *Exponent);

} // namespace spirv_legalize

#endif
