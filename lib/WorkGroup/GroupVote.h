// Computes whether any item of a work-group has a condition. It uses a barrier
// and four words of local memory, because work_group_any is optional.

#ifndef SPIRV_LEGALIZE_WORKGROUP_GROUPVOTE_H
#define SPIRV_LEGALIZE_WORKGROUP_GROUPVOTE_H

#include "Kernel/Job.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

class GroupVote {
public:
  GroupVote(const Job &J, llvm::Function &Kernel);

  /// Whether any item gives true. It is also a barrier for all memory.
  llvm::Value *any(llvm::IRBuilderBase &B, llvm::Value *Own) const;

private:
  llvm::GlobalVariable *Rounds;
  llvm::AllocaInst *Count;
};

} // namespace spirv_legalize

#endif
