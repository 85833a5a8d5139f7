// Knows the functions of C's, C++'s and Rust's runtimes by name.

#ifndef SPIRV_LEGALIZE_CPU_RUNTIME_H
#define SPIRV_LEGALIZE_CPU_RUNTIME_H

#include "Support/Diagnostics.h"

namespace spirv_legalize {

/// Whether F starts to unwind the stack.
bool isThrow(const llvm::Function &F);

/// Whether F throws, or ends the program.
bool isPanic(const llvm::Function &F);

bool isAllocation(const llvm::Function &F);
bool isDeallocation(const llvm::Function &F);
bool isFileOutput(const llvm::Function &F);

/// Whether F is in the namespace of C++'s library.
bool isInStandardLibrary(const llvm::Function &F);

/// Why no device can provide this declared function, if none can.
Verdict refusalOfRuntime(const llvm::Function &F);

} // namespace spirv_legalize

#endif
