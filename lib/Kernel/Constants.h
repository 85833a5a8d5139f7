// Turns constant expressions into instructions.

#ifndef SPIRV_LEGALIZE_KERNEL_CONSTANTS_H
#define SPIRV_LEGALIZE_KERNEL_CONSTANTS_H

#include "Kernel/Job.h"
#include "llvm/IR/Constants.h"

namespace spirv_legalize {

/// Expands these expressions, and the constants that hold them, where F uses
/// them.
void expandConstantsIn(llvm::Function &F,
                       llvm::ArrayRef<llvm::Constant *> Constants);

/// Expands the operands that hold an expression which is not to be kept.
void expandConstantsUnless(
    Job &J,
    llvm::function_ref<bool(llvm::ConstantExpr &, llvm::Instruction &User)>
        Keep);

/// A struct, an array or a vector.
llvm::Constant *withMembers(llvm::Type *Ty,
                            llvm::ArrayRef<llvm::Constant *> Members);

/// Whether the back end fails on this undefined part of a constant.
bool isMishandledMember(const Profile &Target, const llvm::Constant *Member);

/// With zero for each part that is undef or poison.
llvm::Constant *withoutUndef(llvm::Constant *C);

/// Whether C, or any constant inside it, is wanted. Initializers do not count
/// as inside their variables.
bool containsConstant(
    const llvm::Constant *C,
    llvm::function_ref<bool(const llvm::Constant *)> IsWanted);

} // namespace spirv_legalize

#endif
