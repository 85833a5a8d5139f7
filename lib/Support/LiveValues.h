// Finds the values that must outlast a jump into the middle of a function.

#ifndef SPIRV_LEGALIZE_SUPPORT_LIVEVALUES_H
#define SPIRV_LEGALIZE_SUPPORT_LIVEVALUES_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instructions.h"

namespace spirv_legalize {

/// The instructions of Blocks that are live where one of Resumes starts. Static
/// allocas do not count.
llvm::SmallVector<llvm::Instruction *>
valuesLiveInto(llvm::ArrayRef<llvm::BasicBlock *> Blocks,
               const llvm::DenseSet<llvm::BasicBlock *> &Resumes);

} // namespace spirv_legalize

#endif
