// In OpenCL, address space 0 is the stack. In code for a CPU it is flat: it
// holds everything.

#ifndef SPIRV_LEGALIZE_KERNEL_FLATPOINTERS_H
#define SPIRV_LEGALIZE_KERNEL_FLATPOINTERS_H

#include "llvm/IR/Module.h"

namespace spirv_legalize {

/// A variable that a CPU front end left in address space 0.
bool isMisplaced(const llvm::Value *V);

/// Whether any pointer of address space 0 may lead to a buffer or a local
/// array: the source says so, or the module makes such a pointer.
bool hasFlatPointers(const llvm::Module &M);

/// Whether a pointer of address space 0 may lead outside the stack.
bool isFlat(const llvm::Module &M);

} // namespace spirv_legalize

#endif
