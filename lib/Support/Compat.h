// Hides the differences between LLVM 18 and 23 that affect the passes.

#ifndef SPIRV_LEGALIZE_SUPPORT_COMPAT_H
#define SPIRV_LEGALIZE_SUPPORT_COMPAT_H

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/TargetParser/Triple.h"

#if LLVM_VERSION_MAJOR >= 22
#define SPIRV_LEGALIZE_PLUGIN_HEADER "llvm/Plugins/PassPlugin.h"
#else
#define SPIRV_LEGALIZE_PLUGIN_HEADER "llvm/Passes/PassPlugin.h"
#endif

namespace spirv_legalize::compat {

// An intrinsic that this LLVM lacks gets a number that no call has.
#if LLVM_VERSION_MAJOR >= 19
constexpr llvm::Intrinsic::ID SignedCompare = llvm::Intrinsic::scmp;
constexpr llvm::Intrinsic::ID UnsignedCompare = llvm::Intrinsic::ucmp;
#else
constexpr llvm::Intrinsic::ID SignedCompare = ~0U, UnsignedCompare = ~1U;
#endif
#if LLVM_VERSION_MAJOR >= 20
constexpr llvm::Intrinsic::ID MinimumNumber = llvm::Intrinsic::minimumnum;
constexpr llvm::Intrinsic::ID MaximumNumber = llvm::Intrinsic::maximumnum;
#else
constexpr llvm::Intrinsic::ID MinimumNumber = ~2U, MaximumNumber = ~3U;
#endif

// Nor has any instruction the opcode of one that this LLVM lacks.
#if LLVM_VERSION_MAJOR >= 22
constexpr unsigned PtrToAddr = llvm::Instruction::PtrToAddr;
#else
constexpr unsigned PtrToAddr = ~0U;
#endif

inline llvm::Function *declareIntrinsic(llvm::Module &M, llvm::Intrinsic::ID Id,
                                        llvm::ArrayRef<llvm::Type *> Types) {
#if LLVM_VERSION_MAJOR >= 20
  return llvm::Intrinsic::getOrInsertDeclaration(&M, Id, Types);
#else
  return llvm::Intrinsic::getDeclaration(&M, Id, Types);
#endif
}

/// LLVM 18 expands only the users of a constant, and in every function.
inline void convertToInstructions(llvm::ArrayRef<llvm::Constant *> Expressions,
                                  [[maybe_unused]] llvm::Function &F) {
#if LLVM_VERSION_MAJOR >= 19
  llvm::convertUsersOfConstantsToInstructions(
      Expressions, &F, /*RemoveDeadConstants=*/false, /*IncludeSelf=*/true);
#else
  llvm::SmallVector<llvm::Constant *> Operands;
  for (llvm::Constant *Expression : Expressions)
    Operands.push_back(llvm::cast<llvm::Constant>(Expression->getOperand(0)));
  llvm::convertUsersOfConstantsToInstructions(Operands);
#endif
}

#if LLVM_VERSION_MAJOR >= 23
inline bool isByteType(const llvm::Type *Ty) { return Ty->isByteTy(); }

inline bool isBranch(const llvm::Value &V) {
  return llvm::isa<llvm::UncondBrInst, llvm::CondBrInst>(V);
}

inline std::string assemblyOf(const llvm::Module &M) {
  std::string Text;
  for (const auto &Fragment : M.getModuleInlineAsm())
    Text += Fragment.Asm;
  return Text;
}
#else
inline bool isByteType(const llvm::Type *) { return false; }

inline bool isBranch(const llvm::Value &V) {
  return llvm::isa<llvm::BranchInst>(V);
}

inline std::string assemblyOf(const llvm::Module &M) {
  return M.getModuleInlineAsm();
}
#endif

inline llvm::Triple tripleOf(const llvm::Module &M) {
  return llvm::Triple(M.getTargetTriple());
}

/// A triple in the form that Module and TargetRegistry take.
inline auto tripleArgument(const llvm::Triple &Target) {
#if LLVM_VERSION_MAJOR >= 21
  return Target;
#else
  return Target.str();
#endif
}

#if LLVM_VERSION_MAJOR >= 19
using DebugValue = llvm::DbgVariableRecord;

inline llvm::SmallVector<DebugValue *> debugValuesIn(llvm::Function &F) {
  llvm::SmallVector<DebugValue *> Found;
  for (llvm::Instruction &I : llvm::instructions(F))
    for (DebugValue &Record : llvm::filterDbgVars(I.getDbgRecordRange()))
      Found.push_back(&Record);
  return Found;
}
#else
using DebugValue = llvm::DbgVariableIntrinsic;

inline llvm::SmallVector<DebugValue *> debugValuesIn(llvm::Function &F) {
  llvm::SmallVector<DebugValue *> Found;
  for (llvm::Instruction &I : llvm::instructions(F))
    if (auto *Call = llvm::dyn_cast<DebugValue>(&I))
      Found.push_back(Call);
  return Found;
}
#endif

} // namespace spirv_legalize::compat

#endif
