// Turns constant expressions into instructions.

#ifndef SPIRV_LEGALIZE_KERNEL_CONSTANTS_H
#define SPIRV_LEGALIZE_KERNEL_CONSTANTS_H

#include "Kernel/Job.h"
#include "Kernel/LimbBuilder.h"
#include "llvm/ADT/SetVector.h"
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

using VariableSet = llvm::SetVector<llvm::GlobalVariable *>;

/// The variables whose address is in the initializer of a program's variable.
VariableSet variablesInInitializers(llvm::Module &M);

/// Gives the instructions that use Variable, except in the places to be kept,
/// an address that `Compute` makes once at the start of each function.
void replaceInEachFunction(
    Job &J, llvm::GlobalVariable &Variable,
    llvm::function_ref<llvm::Value *(LimbBuilder &)> Compute,
    llvm::function_ref<bool(llvm::Use &)> Keep = nullptr);

} // namespace spirv_legalize

#endif
