// Describes a call of one of OpenCL's core reductions, scans, votes and
// broadcasts, in the spelling of OpenCL C or of SPIR-V.

#ifndef SPIRV_LEGALIZE_KERNEL_COLLECTIVES_H
#define SPIRV_LEGALIZE_KERNEL_COLLECTIVES_H

#include "Kernel/Builtins.h"
#include "Kernel/LimbBuilder.h"
#include <optional>

namespace spirv_legalize {

struct Collective {
  /// Empty unless I is such a call, on a scalar.
  static std::optional<Collective> of(llvm::Instruction &I);

  /// What the item contributes. That of a vote is the i32 0 or 1.
  llvm::Value *contribution(LimbBuilder &B) const;
  /// The call's result, from what the group has computed.
  llvm::Value *result(LimbBuilder &B, llvm::Value *Computed) const;
  llvm::Value *combine(LimbBuilder &B, llvm::Value *L, llvm::Value *R) const;
  llvm::Constant *identity(llvm::Type *Ty) const;
  /// The same operation across the sub-group.
  llvm::Value *callOnSubGroup(LimbBuilder &B, GroupForm Wanted,
                              llvm::Value *Own) const;

  llvm::CallInst *Call;
  bool IsWorkGroup;
  /// `GroupAdd`, `GroupMin`, `GroupMax` or `GroupBroadcast`. A vote is the
  /// minimum or the maximum of its bits.
  Builtin Operation;
  GroupForm Form;
  bool IsSigned = false, IsVote = false;
  /// The operand with the item's value. Those of a broadcast's source follow
  /// it.
  unsigned Data = 0;
};

/// Replaces Call by `Condition ? Call : Otherwise()`, where all items of the
/// work-group have the same Condition. B inserts before Call, and then in the
/// other branch.
void guardCollective(LimbBuilder &B, llvm::CallInst &Call,
                     llvm::Value *Condition,
                     llvm::function_ref<llvm::Value *()> Otherwise);
bool isGuarded(const llvm::Instruction &I);

/// Whether I moves or adds values across a group in a way that can be done on
/// pieces of them, and so for any type.
bool worksOnPieces(const llvm::Instruction &I);

/// The operand with the item's own value, for such a call.
unsigned dataOperandOf(const llvm::Instruction &I);

} // namespace spirv_legalize

#endif
