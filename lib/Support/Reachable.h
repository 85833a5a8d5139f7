// Finds the parts of a module that can ever run or be read.

#ifndef SPIRV_LEGALIZE_SUPPORT_REACHABLE_H
#define SPIRV_LEGALIZE_SUPPORT_REACHABLE_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

/// The blocks, and the globals, that exported definitions lead to.
llvm::DenseSet<const llvm::Value *> findReachable(const llvm::Module &M);

/// The same, from these roots.
llvm::DenseSet<const llvm::Value *>
findReachable(llvm::ArrayRef<const llvm::Value *> Roots);

} // namespace spirv_legalize

#endif
