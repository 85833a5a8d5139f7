// Inserts a counted loop.

#ifndef SPIRV_LEGALIZE_SUPPORT_LOOPS_H
#define SPIRV_LEGALIZE_SUPPORT_LOOPS_H

#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

/// for (At = First; At < End; At += Step) Body(At), without sign. B inserts
/// before the loop, then in it, and then after it.
void insertLoop(llvm::IRBuilderBase &B, llvm::Value *First, llvm::Value *End,
                llvm::Value *Step,
                llvm::function_ref<void(llvm::Value *At)> Body);

} // namespace spirv_legalize

#endif
