// Bodies for the functions of the C library that pure code calls.

#ifndef SPIRV_LEGALIZE_CPU_LIBRARY_H
#define SPIRV_LEGALIZE_CPU_LIBRARY_H

#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

/// Each writes the body of the declared function F where B inserts, and returns
/// its result. Each returns null, and writes nothing, if F is not of its
/// family.
llvm::Value *emitStringFunction(llvm::IRBuilderBase &B, llvm::Function &F);
llvm::Value *emitMathFunction(llvm::IRBuilderBase &B, llvm::Function &F);

/// Has a letter for the result and for each parameter: p, i, f or v for a
/// pointer, an integer, a float or void.
std::string shapeOf(const llvm::Function &F);

} // namespace spirv_legalize

#endif
