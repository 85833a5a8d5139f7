// One step for each WORKAROUND row of the fault table. The pipeline calls it
// only if the profile suffers from the fault.

#ifndef SPIRV_LEGALIZE_WORKAROUNDS_WORKAROUNDS_H
#define SPIRV_LEGALIZE_WORKAROUNDS_WORKAROUNDS_H

#include "Target/Job.h"

namespace spirv_legalize {

#define WORKAROUND(Id, Name, Owner, Kind, Versions, Stage, Function, Symptom)  \
  void Function(Job &J);
#include "Target/Faults.def"

/// Writes out the tests of `createIsNotMesa`, once nothing folds any more.
void expandNullTests(Job &J);

} // namespace spirv_legalize

#endif
