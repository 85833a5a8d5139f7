// The target stage fits a legal module to the chosen emitter and drivers. It
// has one step for each WORKAROUND row of the fault table, which the pipeline
// calls only if the profile suffers from the fault.

#ifndef SPIRV_LEGALIZE_TARGET_STEPS_H
#define SPIRV_LEGALIZE_TARGET_STEPS_H

#include "Kernel/Job.h"

namespace spirv_legalize {

#define WORKAROUND(Id, Name, Owner, Kind, Versions, Stage, Function, Symptom)  \
  void Function(Job &J);
#include "Kernel/Faults.def"

/// Writes out the tests of `createIsNotMesa`, once nothing folds any more.
void expandNullTests(Job &J);

void lowerMemoryModel(Job &J);
void expandEmitterFunctions(Job &J);
void limitContraction(Job &J);

} // namespace spirv_legalize

#endif
