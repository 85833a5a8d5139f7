// Reads the bits of one number or vector as another.

#ifndef SPIRV_LEGALIZE_LEGALIZE_REWRITE_BITCAST_H
#define SPIRV_LEGALIZE_LEGALIZE_REWRITE_BITCAST_H

#include "Kernel/Leaves.h"

namespace spirv_legalize {

Leaves castBits(LimbBuilder &B, const LeafLayout &Layout, llvm::Type *From,
                LeavesRef Source, llvm::Type *To);

} // namespace spirv_legalize

#endif
