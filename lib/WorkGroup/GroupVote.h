// Finds out whether a condition holds for any work-item. A vote of a work-group
// uses a barrier and two words of local memory, because `work_group_any` is
// optional. On rare occasions its answer is yes although all items said no. All
// items still get the same answer, so a loop only runs one more idle iteration.

#ifndef SPIRV_LEGALIZE_WORKGROUP_GROUPVOTE_H
#define SPIRV_LEGALIZE_WORKGROUP_GROUPVOTE_H

#include "Kernel/MemoryModel.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

class GroupVote {
public:
  /// All items of the scope call F together, and reach each vote.
  GroupVote(llvm::Function &F, MemoryScope Scope) : F(F), Scope(Scope) {}

  /// B inserts before an instruction.
  llvm::Value *any(llvm::IRBuilderBase &B, llvm::Value *Own);

  /// Whether a vote can use this instruction as its barrier.
  static bool canShare(const llvm::Instruction &I);
  /// Own is defined before the barrier, and the result after it.
  llvm::Value *anyAt(llvm::Instruction &Barrier, llvm::Value *Own);

  /// The variable that later votes need, if there has been one.
  const llvm::AllocaInst *variable() const { return Count; }

private:
  void allocate();

  llvm::Function &F;
  const MemoryScope Scope;
  llvm::GlobalVariable *Rounds = nullptr;
  llvm::AllocaInst *Count = nullptr;
};

} // namespace spirv_legalize

#endif
