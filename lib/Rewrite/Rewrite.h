// The type rewrite. It keeps the control flow.

#ifndef SPIRV_LEGALIZE_REWRITE_REWRITE_H
#define SPIRV_LEGALIZE_REWRITE_REWRITE_H

#include "Target/Job.h"

namespace spirv_legalize {

void rewriteTypes(Job &J);

} // namespace spirv_legalize

#endif
