// Expands memset and memmove into forms that need no help from an emitter.

#ifndef SPIRV_LEGALIZE_KERNEL_BLOCKOPERATIONS_H
#define SPIRV_LEGALIZE_KERNEL_BLOCKOPERATIONS_H

#include "Kernel/Job.h"
#include "llvm/IR/IntrinsicInst.h"

namespace spirv_legalize {

/// The emitters copy a constant memset from a table of its size, and a constant
/// memmove needs an alloca of its size.
constexpr uint64_t MaxTableBytes = 1024;

/// Zero if I is no memory intrinsic of a constant length below 2^31.
uint64_t constantLengthOf(const llvm::Instruction &I);

/// A move between address spaces that cannot overlap becomes a memcpy, in
/// place. Between others, both pointers become generic.
void unmixMove(llvm::MemMoveInst &Op);

/// Each inserts before Op, which is left to the caller to erase.
void expandFill(const Job &J, llvm::MemSetInst &Op);
void expandMove(const Job &J, llvm::MemMoveInst &Op);

} // namespace spirv_legalize

#endif
