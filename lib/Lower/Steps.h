// The steps that write what SPIR-V lacks in simpler IR, of any width.

#ifndef SPIRV_LEGALIZE_LOWER_STEPS_H
#define SPIRV_LEGALIZE_LOWER_STEPS_H

#include "Target/Job.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

void expandConstants(Job &J);
void lowerVectorIntrinsics(Job &J);
void lowerMemoryModel(Job &J);
void limitContraction(Job &J);
void expandEmitterFunctions(Job &J);
void lowerMaskedMemory(Job &J);
void lowerFreeze(Job &J);
void lowerMemoryIntrinsics(Job &J);
void lowerAllocaTypes(Job &J);
void lowerAtomics(Job &J);
void lowerReductions(Job &J);
void splitVectors(Job &J);
void lowerOffsets(Job &J);
void lowerFloatIntrinsics(Job &J);
void lowerMathIntrinsics(Job &J);
void lowerIntegerIntrinsics(Job &J);
void lowerBooleans(Job &J);
void lowerConversions(Job &J);
void lowerDivision(Job &J);
void lowerLongMultiplies(Job &J);
void lowerSwitches(Job &J);
void lowerGlobals(Job &J);
void cleanUp(Job &J);

/// No load or store claims more than Limit afterwards.
void limitAccessAlignments(Job &J, llvm::Align Limit);

/// The fraction and the whole part, as modf gives them.
std::pair<llvm::Value *, llvm::Value *> splitFraction(llvm::IRBuilderBase &B,
                                                      llvm::Value *X);

/// Whether lowerMaskedMemory takes this call.
bool isLoweredMaskedAccess(const llvm::Instruction &I);

} // namespace spirv_legalize

#endif
