// The steps that make an OpenCL program of one for a CPU.

#ifndef SPIRV_LEGALIZE_PREPARE_STEPS_H
#define SPIRV_LEGALIZE_PREPARE_STEPS_H

#include "Target/Job.h"

namespace spirv_legalize {

void lowerSymbols(Job &J);
void separateNames(Job &J);
void convertKernelArguments(Job &J);
void lowerConstrainedFloats(Job &J);
void lowerAtomicBuiltins(Job &J);
void lowerPlainBuiltins(Job &J);
void lowerIntegerBuiltins(Job &J);
void lowerPanics(Job &J);
void removeDeadCode(Job &J);
void dropHints(Job &J);
void lowerRelativeTables(Job &J);
void lowerRecursion(Job &J);
void lowerBuiltinVariables(Job &J);
void useDeviceSizeType(Job &J);
void lowerPrintfStrings(Job &J);
void lowerAddressSpaces(Job &J);
void checkPrintfFormats(Job &J);
void lowerPointerTables(Job &J);

} // namespace spirv_legalize

#endif
