// Conversions that round in a given direction.

#ifndef SPIRV_LEGALIZE_PREPARE_ROUNDING_H
#define SPIRV_LEGALIZE_PREPARE_ROUNDING_H

#include "Limbs/LimbBuilder.h"

namespace spirv_legalize {

/// X is a float or an integer, or a vector of them, and Ty a float type of its
/// shape.
llvm::Value *convertToFloat(LimbBuilder &B, llvm::Value *X, llvm::Type *Ty,
                            bool Signed, llvm::RoundingMode Mode);

} // namespace spirv_legalize

#endif
