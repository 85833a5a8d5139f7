// What of a module can ever run or be read.

#ifndef SPIRV_LEGALIZE_PREPARE_REACHABLE_H
#define SPIRV_LEGALIZE_PREPARE_REACHABLE_H

#include "Target/Job.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

/// The blocks, and the globals, that exported definitions lead to.
llvm::DenseSet<const llvm::Value *> findReachable(const llvm::Module &M);

llvm::SmallVector<llvm::GlobalValue *> findUnreachableGlobals(llvm::Module &M);
/// What still names them gets poison.
void eraseGlobals(Job &J, llvm::ArrayRef<llvm::GlobalValue *> Dead);

} // namespace spirv_legalize

#endif
