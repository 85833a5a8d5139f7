// The device's math functions and its allocator do not know `errno`. Only in a
// program that reads it does each call get the code that sets it.

#ifndef SPIRV_LEGALIZE_IMPORT_LIBRARY_ERRNO_H
#define SPIRV_LEGALIZE_IMPORT_LIBRARY_ERRNO_H

#include "llvm/IR/Function.h"

namespace spirv_legalize {

/// Declared is a function of the C library, and Location gives the address of
/// `errno`.
void setErrnoAfterCalls(llvm::Function &Declared,
                        llvm::FunctionCallee Location);

} // namespace spirv_legalize

#endif
