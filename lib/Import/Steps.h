// The import stage turns any front end's module into kernel IR, whose form
// lib/Verify/Contracts.cpp states. All that knows a source language, a host or
// a runtime library is here.

#ifndef SPIRV_LEGALIZE_IMPORT_STEPS_H
#define SPIRV_LEGALIZE_IMPORT_STEPS_H

#include "Kernel/Job.h"

namespace spirv_legalize {

void linkHostedLibrary(Job &J);
void makeEntries(Job &J);
void lowerSymbols(Job &J);
void lowerExceptions(Job &J);
void describeTraps(Job &J);
void lowerPanics(Job &J);
void checkHostLayout(Job &J);
void separateNames(Job &J);
void convertKernelArguments(Job &J);
void useOpenCLAddressSpaces(Job &J);
void unwrapNumbers(Job &J);
void lowerAddressCasts(Job &J);
void dropHints(Job &J);
void lowerHostLeftovers(Job &J);
void checkPrintfResults(Job &J);
void linkRuntime(Job &J);
void resolveWeakSymbols(Job &J);
void lowerVariadics(Job &J);
void lowerConstrainedFloats(Job &J);
void lowerSpirvBuiltins(Job &J);
void lowerAtomicBuiltins(Job &J);
void lowerConversionBuiltins(Job &J);
void lowerPlainBuiltins(Job &J);
void lowerFloatBuiltins(Job &J);
void lowerIntegerBuiltins(Job &J);
void lowerRelativeTables(Job &J);
void useDeviceSizeType(Job &J);
void lowerConstructors(Job &J);
void constructStaticLocals(Job &J);
void linkHeap(Job &J);
void forgetSource(Job &J);
void reportUndefinedFunctions(Job &J);
void refuseUndefinedVariables(Job &J);

} // namespace spirv_legalize

#endif
