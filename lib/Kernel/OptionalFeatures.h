// The two optional features of OpenCL that Mesa lacks.

#ifndef SPIRV_LEGALIZE_KERNEL_OPTIONALFEATURES_H
#define SPIRV_LEGALIZE_KERNEL_OPTIONALFEATURES_H

#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "llvm/IR/GlobalVariable.h"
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

} // namespace spirv_legalize

#endif
