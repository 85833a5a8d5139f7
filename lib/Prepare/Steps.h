// The steps that bring symbols and builtins into the forms that later ones
// take.

#ifndef SPIRV_LEGALIZE_PREPARE_STEPS_H
#define SPIRV_LEGALIZE_PREPARE_STEPS_H

#include "Target/Job.h"

namespace spirv_legalize {

void lowerSymbols(Job &J);
void separateNames(Job &J);
void convertKernelArguments(Job &J);
void lowerConstrainedFloats(Job &J);
void lowerAtomicBuiltins(Job &J);
void lowerConversionBuiltins(Job &J);
void lowerPlainBuiltins(Job &J);
void lowerIntegerBuiltins(Job &J);
void removeDeadCode(Job &J);
void dropHints(Job &J);
void lowerBuiltinVariables(Job &J);
void useDeviceSizeType(Job &J);
void lowerSpirvBuiltins(Job &J);
void lowerAddressCasts(Job &J);
void expandPrintfArguments(Job &J);
void lowerPrintfStrings(Job &J);
void checkPrintfFormats(Job &J);

} // namespace spirv_legalize

#endif
