// Hands a value of the kernel's to every function that asks for it.

#ifndef SPIRV_LEGALIZE_KERNEL_PASSDOWN_H
#define SPIRV_LEGALIZE_KERNEL_PASSDOWN_H

#include "Support/Functions.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Function.h"

namespace spirv_legalize {

/// A function whose calls stand for a value of this type, until `passDown`.
llvm::Function *declarePlaceholder(llvm::Module &M, llvm::Type *Ty);

/// The functions that call Placeholder, and all that call them.
FunctionSet functionsAsking(llvm::Function &Placeholder);

/// Each call of Placeholder, a declaration without parameters, becomes the
/// value that `Provide` gives for the running kernel. Other functions get it as
/// a last parameter, and become internal, since another module could not pass
/// it. `Provide` may replace the kernel. Placeholder is erased.
void passDown(
    llvm::Function &Placeholder,
    llvm::function_ref<llvm::Value *(llvm::Function &Kernel)> Provide);

} // namespace spirv_legalize

#endif
