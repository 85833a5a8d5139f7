// The remainder by a constant 2^k - c needs no division if c is small, as it is
// for most primes of cryptography and hashing. Since 2^k leaves c, a *fold*
// replaces `high * 2^k + low` by `high * c + low`.

#ifndef SPIRV_LEGALIZE_LEGALIZE_LIMBS_FOLDMODULUS_H
#define SPIRV_LEGALIZE_LEGALIZE_LIMBS_FOLDMODULUS_H

#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

/// Null if more than a few folds would be needed. Number has at most Bits bits.
llvm::Value *remainderByFolding(LimbBuilder &B, llvm::Value *Number,
                                unsigned Bits, const llvm::APInt &Modulus,
                                unsigned LimbBits);

} // namespace spirv_legalize

#endif
