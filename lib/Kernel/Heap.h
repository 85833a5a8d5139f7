// Import links the allocator, and Memory later gives it its bytes. This is what
// the two agree on, and what the refusals must know.

#ifndef SPIRV_LEGALIZE_KERNEL_HEAP_H
#define SPIRV_LEGALIZE_KERNEL_HEAP_H

#include "Kernel/Job.h"
#include "llvm/IR/Instructions.h"

namespace spirv_legalize {

/// The declaration that gives the address of the work-item's heap.
constexpr llvm::StringLiteral HeapStartName = "legalizeHeapStart";

/// On that declaration, if a later launch may use a block of an earlier one.
constexpr llvm::StringLiteral KeptHeapAttribute = "legalize.kept";

/// The bytes of each work-item's heap.
unsigned heapSizeFor(const Job &J);

/// Whether a device cannot give the alloca a fixed place: its size varies, or
/// each iteration of a loop needs another.
bool needsGrowingStack(const Job &J, llvm::AllocaInst &Variable);

} // namespace spirv_legalize

#endif
