// Intel's CPU runtime does not vectorize a kernel that claims to use vectors
// itself. To other drivers the claim is only a hint.

#ifndef SPIRV_LEGALIZE_KERNEL_VECTORHINT_H
#define SPIRV_LEGALIZE_KERNEL_VECTORHINT_H

#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

/// Returns whether the kernel lacked the claim.
inline bool claimVectors(llvm::Function &Kernel) {
  llvm::IRBuilder<> B(Kernel.getContext());
  llvm::MDNode *Hint = llvm::MDNode::get(
      B.getContext(), {llvm::ConstantAsMetadata::get(llvm::UndefValue::get(
                           llvm::FixedVectorType::get(B.getFloatTy(), 4))),
                       llvm::ConstantAsMetadata::get(B.getInt32(0))});
  bool IsNew = Kernel.getMetadata("vec_type_hint") != Hint;
  Kernel.setMetadata("vec_type_hint", Hint);
  return IsNew;
}

} // namespace spirv_legalize

#endif
