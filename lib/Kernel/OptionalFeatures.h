// The two optional features of OpenCL that Mesa lacks.

#ifndef SPIRV_LEGALIZE_KERNEL_OPTIONALFEATURES_H
#define SPIRV_LEGALIZE_KERNEL_OPTIONALFEATURES_H

#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instruction.h"

namespace spirv_legalize {

inline bool involvesGeneric(const llvm::Instruction &I) {
  return isGeneric(&I) || llvm::any_of(I.operand_values(), isGeneric);
}

/// The count of failures is left out, since Mesa never reaches it.
inline bool isInGlobalMemory(const llvm::Value &V) {
  const auto *Variable = llvm::dyn_cast<llvm::GlobalVariable>(&V);
  return Variable && Variable->getAddressSpace() == GlobalSpace &&
         Variable->hasInitializer() && !Variable->getMetadata(FailureCountMark);
}

/// The first variable in global memory, or else the first function below a
/// kernel that has a generic pointer. Null if the module needs neither.
inline llvm::GlobalValue *findBeyondMesa(llvm::Module &M) {
  for (llvm::GlobalVariable &Variable : M.globals())
    if (isInGlobalMemory(Variable))
      return &Variable;
  for (llvm::Function *F : functionsBelowKernels(M))
    if (llvm::any_of(llvm::instructions(*F), involvesGeneric))
      return F;
  return nullptr;
}

} // namespace spirv_legalize

#endif
