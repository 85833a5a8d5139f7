// The steps that replace what only a CPU's runtime and stack provide.

#ifndef SPIRV_LEGALIZE_CPU_STEPS_H
#define SPIRV_LEGALIZE_CPU_STEPS_H

#include "Target/Job.h"

namespace spirv_legalize {

void makeEntries(Job &J);
void lowerExceptions(Job &J);
void lowerPanics(Job &J);
void lowerConstructors(Job &J);
void defineLibrary(Job &J);
void lowerHostLeftovers(Job &J);
void lowerIndirectCalls(Job &J);
void lowerVariadics(Job &J);
void lowerRecursion(Job &J);

} // namespace spirv_legalize

#endif
