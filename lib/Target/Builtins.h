// Recognizes and declares the functions that a device provides.

#ifndef SPIRV_LEGALIZE_TARGET_BUILTINS_H
#define SPIRV_LEGALIZE_TARGET_BUILTINS_H

#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

inline bool isKernel(const llvm::Function &F) {
  return F.getCallingConv() == llvm::CallingConv::SPIR_KERNEL;
}

/// The name without its C++ mangling.
llvm::StringRef baseName(const llvm::Function &F);

/// Whether F is a function of OpenCL or SPIR-V, whose signature is not ours to
/// change.
bool isBuiltin(const llvm::Function &F);

/// Whether the address lies in a variable such as the global invocation id.
bool isInBuiltinVariable(const llvm::Value *Address);

/// The base name of the builtin that I calls, or an empty string.
llvm::StringRef calledBuiltin(const llvm::Instruction &I);

/// Whether F is printf, in OpenCL's spelling or in SPIR-V's.
bool isPrintf(const llvm::Function &F);
llvm::CallInst *asPrintfCall(llvm::Instruction &I);

/// Whether I waits for the other items of its work-group or sub-group.
bool isCollective(const llvm::Instruction &I);

/// Signs has a letter for each parameter, 's' or 'u'; its last letter stands
/// for the rest. Parameters are numbers or vectors of them.
std::string mangle(llvm::StringRef Name, llvm::ArrayRef<llvm::Type *> Params,
                   llvm::StringRef Signs);

enum class Effects { None, Collective };

llvm::CallInst *callBuiltin(llvm::IRBuilderBase &B, llvm::StringRef Name,
                            llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Args,
                            llvm::StringRef Signs = "u",
                            Effects Kind = Effects::None);

} // namespace spirv_legalize

#endif
