// Writes calls of builtins, with the names and the mangling that the emitters
// expect.
//
// IR types have no signs, so a call takes them as a string, with `s` or `u` for
// each parameter. Its last letter stands for all further ones.

#ifndef SPIRV_LEGALIZE_KERNEL_BUILTINCALLS_H
#define SPIRV_LEGALIZE_KERNEL_BUILTINCALLS_H

#include "Kernel/Builtins.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

/// Calls the first spelling that the table has for the id, the form and the
/// rounding mode of `Wanted`.
llvm::CallInst *callBuiltin(llvm::IRBuilderBase &B, const BuiltinInfo &Wanted,
                            llvm::Type *Result,
                            llvm::ArrayRef<llvm::Value *> Args,
                            llvm::StringRef Signs = "u");

inline llvm::CallInst *callBuiltin(llvm::IRBuilderBase &B, Builtin Id,
                                   llvm::Type *Result,
                                   llvm::ArrayRef<llvm::Value *> Args,
                                   llvm::StringRef Signs = "u") {
  return callBuiltin(B, BuiltinInfo{Id}, Result, Args, Signs);
}

/// Calls the reduction of a whole work-group; `callBuiltin` calls that of a
/// sub-group.
llvm::CallInst *callOnWorkGroup(llvm::IRBuilderBase &B, Builtin Id,
                                llvm::Value *Own);

/// Calls a query that has no parameters and gives an `i32`.
inline llvm::CallInst *callQuery(llvm::IRBuilderBase &B, Builtin Id) {
  return callBuiltin(B, Id, B.getInt32Ty(), {});
}

/// Calls the builtin that `Old` calls, in the same spelling, on other types.
llvm::CallInst *callOverload(llvm::IRBuilderBase &B,
                             const llvm::Instruction &Old, llvm::Type *Result,
                             llvm::ArrayRef<llvm::Value *> Args,
                             llvm::StringRef Signs = "u");

/// Calls another builtin on the image that `Old` takes.
llvm::CallInst *callOnSameImage(llvm::IRBuilderBase &B,
                                const llvm::Instruction &Old, Builtin Id,
                                llvm::Type *Result,
                                llvm::ArrayRef<llvm::Value *> Args);

/// Whether the call has one pointer, and a form for each address space of it.
bool takesAnySpace(const llvm::CallInst &Call);

/// Picks that form after the pointer has moved to another address space.
void redeclareForPointer(llvm::CallInst &Call);

/// Each address space of the format has a declaration of its own.
llvm::Function *declarePrintf(llvm::Module &M, llvm::Type *FormatTy);

/// The name of the variable behind a query, such as `__spirv_BuiltInWorkDim`.
std::string variableNameOf(Builtin Query);

/// The name of an unmangled builtin on numbers, with its mangling.
std::string mangledNameOf(const llvm::Function &F);

/// A zero that a driver knows only at run time.
llvm::Value *createOpaqueZero(llvm::IRBuilderBase &B, llvm::Type *Ty);

} // namespace spirv_legalize

#endif
