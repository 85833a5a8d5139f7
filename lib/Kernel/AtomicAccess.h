// Gives LLVM's four atomic instructions one interface.

#ifndef SPIRV_LEGALIZE_KERNEL_ATOMICACCESS_H
#define SPIRV_LEGALIZE_KERNEL_ATOMICACCESS_H

#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

llvm::Type *accessedType(llvm::Instruction &I);
llvm::Value *accessedAddress(llvm::Instruction &I);
/// Of a fence too. Unordered counts as monotonic.
llvm::AtomicOrdering orderOf(llvm::Instruction &I);

/// What the access does if no other item can see its address.
llvm::Value *accessPlainly(LimbBuilder &B, llvm::Instruction &I);

} // namespace spirv_legalize

#endif
