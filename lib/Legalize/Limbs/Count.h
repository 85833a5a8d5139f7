// Counts and reorders the bits of a value of any width, one limb at a time.

#ifndef SPIRV_LEGALIZE_LEGALIZE_LIMBS_COUNT_H
#define SPIRV_LEGALIZE_LEGALIZE_LIMBS_COUNT_H

#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

/// The counts are of type i32, and defined for zero.
llvm::Value *countLeadingZeros(LimbBuilder &B, llvm::Value *V,
                               unsigned LimbBits);
llvm::Value *countTrailingZeros(LimbBuilder &B, llvm::Value *V,
                                unsigned LimbBits);
llvm::Value *countOnes(LimbBuilder &B, llvm::Value *V, unsigned LimbBits);

llvm::Value *reverseBytes(LimbBuilder &B, llvm::Value *V, unsigned LimbBits);
/// ByIntrinsic leaves the reversal of each limb to llvm.bitreverse.
llvm::Value *reverseBits(LimbBuilder &B, llvm::Value *V, unsigned LimbBits,
                         bool ByIntrinsic);

} // namespace spirv_legalize

#endif
