// Removes what can never run or be read. Such code need not be legal, and its
// values need not even be defined before their uses.

#ifndef SPIRV_LEGALIZE_KERNEL_DEADCODE_H
#define SPIRV_LEGALIZE_KERNEL_DEADCODE_H

#include "Kernel/Job.h"

namespace spirv_legalize {

void removeDeadCode(Job &J);

} // namespace spirv_legalize

#endif
