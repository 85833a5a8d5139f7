// These helpers follow calls, and create functions, allocas and globals.

#ifndef SPIRV_LEGALIZE_SUPPORT_FUNCTIONS_H
#define SPIRV_LEGALIZE_SUPPORT_FUNCTIONS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace spirv_legalize {

using FunctionSet = llvm::SetVector<llvm::Function *>;

llvm::SmallVector<llvm::CallInst *> callsTo(llvm::Function &F);

/// The calls of the function of that name, if M has one.
inline llvm::SmallVector<llvm::CallInst *> callsTo(llvm::Module &M,
                                                   llvm::StringRef Name) {
  llvm::Function *F = M.getFunction(Name);
  return F ? callsTo(*F) : llvm::SmallVector<llvm::CallInst *>();
}

/// Null unless V is a direct call.
inline llvm::Function *calleeOf(const llvm::Value &V) {
  const auto *Call = llvm::dyn_cast<llvm::CallInst>(&V);
  return Call ? Call->getCalledFunction() : nullptr;
}

/// The functions that hold such an instruction, and all that call them.
FunctionSet
functionsReaching(llvm::Module &M,
                  llvm::function_ref<bool(llvm::Instruction &)> IsWanted);

/// The functions that name Global, and all that call them, in no fixed order.
FunctionSet functionsReaching(llvm::GlobalVariable &Global);

/// Adds all that they call.
void addCallees(FunctionSet &Functions);

/// The kernels, and all that they call.
FunctionSet functionsBelowKernels(llvm::Module &M);

/// Each set of functions that call each other, callees first.
llvm::SmallVector<FunctionSet> cyclesOfCalls(llvm::Module &M);
FunctionSet recursiveFunctions(llvm::Module &M);

/// Erases those that nothing uses and no other module can call.
void eraseUnused(const FunctionSet &Functions);

/// A variable at the top of the function into which B inserts.
llvm::AllocaInst *createAlloca(llvm::IRBuilderBase &B, llvm::Type *Ty,
                               llvm::Align Alignment);

/// Moves the static allocas of an entry block to its top, so that a split below
/// them leaves them static.
void hoistAllocas(llvm::BasicBlock &Entry);

/// Puts the wanted allocas of F into registers, where their uses allow it.
void promoteAllocas(llvm::Function &F,
                    llvm::function_ref<bool(llvm::AllocaInst &)> IsWanted);

/// Call it when a pointer operand has moved to another address space.
void redeclareForOperands(llvm::MemIntrinsic &Call);

/// A variable like Old, with its name, but of another type or address space.
llvm::GlobalVariable *recreateGlobal(llvm::GlobalVariable &Old, llvm::Type *Ty,
                                     llvm::Constant *Initializer,
                                     unsigned Space);

/// Moves each variable, and leaves a cast to its old address space in its
/// place.
void moveGlobals(
    llvm::Module &M,
    llvm::ArrayRef<std::pair<llvm::GlobalVariable *, unsigned>> Moves);

void makeInternal(llvm::GlobalObject &Global);

/// Call it before Variable is replaced by what is no alloca.
void eraseLifetimeMarkers(llvm::AllocaInst &Variable);

/// An internal function that has no body yet.
llvm::Function *createFunction(llvm::Module &M, llvm::FunctionType *Ty,
                               const llvm::Twine &Name);

/// A call with the callee's convention, and a source line if the caller has
/// any.
llvm::CallInst *createCall(llvm::IRBuilderBase &B, llvm::Function &Callee,
                           llvm::ArrayRef<llvm::Value *> Args);

/// Makes B insert where V has just become available.
void insertAfterDefinition(llvm::IRBuilderBase &B, llvm::Value *V);

} // namespace spirv_legalize

#endif
