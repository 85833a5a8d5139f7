// Converts between half, float or double and integers wider than a limb. The
// code has only integer operations, and no branch.

#ifndef SPIRV_LEGALIZE_LEGALIZE_LIMBS_FLOAT_H
#define SPIRV_LEGALIZE_LEGALIZE_LIMBS_FLOAT_H

#include "Kernel/LimbBuilder.h"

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

/// The nearest i32, which has the same effect as an exponent.
llvm::Value *clampExponent(LimbBuilder &B, llvm::Value *Exponent);

} // namespace spirv_legalize

#endif
