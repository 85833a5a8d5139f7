// The reductions, scans, votes and broadcasts of OpenCL's core, in either
// spelling.

#ifndef SPIRV_LEGALIZE_WORKGROUP_COLLECTIVES_H
#define SPIRV_LEGALIZE_WORKGROUP_COLLECTIVES_H

#include "Limbs/LimbBuilder.h"
#include <optional>

namespace spirv_legalize {

struct Collective {
  /// In the order of SPIR-V's group operations.
  enum Form { Reduce, InclusiveScan, ExclusiveScan, Broadcast };

  /// Empty unless I is such a call, on a scalar.
  static std::optional<Collective> of(llvm::Instruction &I);

  /// What the item contributes. That of a vote is the i32 0 or 1.
  llvm::Value *contribution(LimbBuilder &B) const;
  /// The call's result, from what the group has computed.
  llvm::Value *result(LimbBuilder &B, llvm::Value *Computed) const;
  llvm::Value *combine(LimbBuilder &B, llvm::Value *L, llvm::Value *R) const;
  llvm::Constant *identity(llvm::Type *Ty) const;
  /// The same operation across the sub-group.
  llvm::Value *callOnSubGroup(LimbBuilder &B, Form Wanted,
                              llvm::Value *Own) const;

  llvm::CallInst *Call;
  bool IsWorkGroup;
  Form Does = Reduce;
  /// "add", "min" or "max". A vote is the minimum or the maximum of its bits.
  llvm::StringRef Operation = {};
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

} // namespace spirv_legalize

#endif
