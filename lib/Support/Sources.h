// Follows a value back to where it comes from, across calls.

#ifndef SPIRV_LEGALIZE_SUPPORT_SOURCES_H
#define SPIRV_LEGALIZE_SUPPORT_SOURCES_H

#include "llvm/IR/Instructions.h"

namespace spirv_legalize {

/// The uses of which V is a copy: the arguments of a parameter, what the callee
/// of a call returns, and the choices of a phi or a select. Empty for the rest.
llvm::SmallVector<llvm::Use *> sourcesOf(llvm::Value &V);

/// The operands of F's returns.
llvm::SmallVector<llvm::Use *> returnedBy(llvm::Function &F);

} // namespace spirv_legalize

#endif
