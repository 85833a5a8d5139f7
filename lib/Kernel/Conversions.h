// Builds conversions that round in a given direction.

#ifndef SPIRV_LEGALIZE_KERNEL_CONVERSIONS_H
#define SPIRV_LEGALIZE_KERNEL_CONVERSIONS_H

#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

/// X is a float or an integer, or a vector of them, and Ty a float type of its
/// shape.
llvm::Value *convertToFloat(LimbBuilder &B, llvm::Value *X, llvm::Type *Ty,
                            bool Signed, llvm::RoundingMode Mode);

/// A call of `Builtin::Convert`, as casts.
llvm::Value *expandConversion(LimbBuilder &B, llvm::Instruction &I);

} // namespace spirv_legalize

#endif
