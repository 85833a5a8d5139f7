// The legalize stage replaces what SPIR-V lacks. Most of its steps write an
// operation as simpler IR, still of any width. Then `rewriteTypes` splits each
// illegal type into legal ones.

#ifndef SPIRV_LEGALIZE_LEGALIZE_STEPS_H
#define SPIRV_LEGALIZE_LEGALIZE_STEPS_H

#include "Kernel/Job.h"

namespace spirv_legalize {

void expandPrintfArguments(Job &J);
void lowerPrintfStrings(Job &J);
void checkPrintfFormats(Job &J);
void expandConstants(Job &J);
void lowerVectorIntrinsics(Job &J);
void lowerMaskedMemory(Job &J);
void lowerFreeze(Job &J);
void lowerMemoryIntrinsics(Job &J);
void lowerAllocaTypes(Job &J);
void lowerAtomics(Job &J);
void lowerReductions(Job &J);
void splitVectors(Job &J);
void lowerOffsets(Job &J);
void widenFloats(Job &J);
void lowerFloatIntrinsics(Job &J);
void lowerMathIntrinsics(Job &J);
void emulateFloats(Job &J);
void lowerIntegerIntrinsics(Job &J);
void lowerBooleans(Job &J);
void lowerConversions(Job &J);
void lowerDivision(Job &J);
void exposeWords(Job &J);
void lowerMontgomeryReductions(Job &J);
void lowerLongMultiplies(Job &J);
void lowerSwitches(Job &J);
void rewriteTypes(Job &J);
void cleanUp(Job &J);

} // namespace spirv_legalize

#endif
