// Recognizes and declares the functions that a device provides.

#ifndef SPIRV_LEGALIZE_TARGET_BUILTINS_H
#define SPIRV_LEGALIZE_TARGET_BUILTINS_H

#include "Target/BuiltinTable.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

inline bool isKernel(const llvm::Function &F) {
  return F.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
}

/// The name without its C++ mangling.
llvm::StringRef baseName(const llvm::Function &F);
/// What follows it in the mangling.
llvm::StringRef parametersOf(const llvm::Function &F);

/// Whether F is a function of OpenCL or SPIR-V, whose signature is not ours to
/// change.
bool isBuiltin(const llvm::Function &F);

/// Whether the module, an emitter or a driver has a body for F.
bool isProvided(const llvm::Function &F);

/// The rule for a builtin of F's name and types, whether or not F has a body.
std::optional<BuiltinRule> ruleByName(const llvm::Function &F);

/// What only the mangling tells of a number or a vector, or of what a pointer
/// points to.
struct NumberType {
  bool IsSigned;
  uint64_t Size;
};
NumberType firstParameterOf(const llvm::Function &F);

bool isSpecConstant(const llvm::Value &V);

/// Whether the address lies in a variable such as the global invocation id.
bool isInBuiltinVariable(const llvm::Value *Address);

/// The builtin variable that I reads, by a load or by a call of SPIR-V's
/// spelling, such as "SubgroupSize". Of OpenCL's functions, it knows those
/// without an argument. Empty for any other instruction.
llvm::StringRef queriedVariable(const llvm::Instruction &I);

/// The base name of the builtin that I calls, or an empty string.
llvm::StringRef calledBuiltin(const llvm::Instruction &I);

/// Whether F is printf, in OpenCL's spelling or in SPIR-V's.
bool isPrintf(const llvm::Function &F);
llvm::CallInst *asPrintfCall(llvm::Instruction &I);

/// Each address space of the format has a declaration of its own.
llvm::Function *declarePrintf(llvm::Module &M, llvm::Type *FormatTy);

/// The `cl_mem_fence_flags` in the first argument of a fence or a barrier. If
/// they are no constant, they are all that the module may need.
unsigned fenceFlagsOf(const llvm::CallInst &Call);

/// Whether I waits for the other items of its work-group or sub-group.
bool isCollective(const llvm::Instruction &I);

/// Signs has a letter for each parameter, 's' or 'u'; its last letter stands
/// for the rest. Parameters are numbers, vectors of them, or one pointer to
/// Pointee.
std::string mangle(llvm::StringRef Name, llvm::ArrayRef<llvm::Type *> Params,
                   llvm::StringRef Signs, llvm::Type *Pointee = nullptr);

enum class Effects { None, Memory, Collective };

/// A pointer among the arguments points to Pointee, or else to the type of the
/// result, or else to that of the last argument.
llvm::CallInst *
callBuiltin(llvm::IRBuilderBase &B, llvm::StringRef Name, llvm::Type *Result,
            llvm::ArrayRef<llvm::Value *> Args, llvm::StringRef Signs = "u",
            Effects Kind = Effects::None, llvm::Type *Pointee = nullptr);

/// Calls a builtin such as get_sub_group_size, which has no parameters.
inline llvm::CallInst *querySubGroup(llvm::IRBuilderBase &B,
                                     llvm::StringRef Name) {
  return callBuiltin(B, Name, B.getInt32Ty(), {});
}

} // namespace spirv_legalize

#endif
