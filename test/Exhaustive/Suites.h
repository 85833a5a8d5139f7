// Which cases each suite holds.

#ifndef SPIRV_LEGALIZE_TEST_EXHAUSTIVE_SUITES_H
#define SPIRV_LEGALIZE_TEST_EXHAUSTIVE_SUITES_H

#include "Case.h"

namespace exhaust {

/// Empty if no suite has this name.
std::vector<Case> suiteNamed(llvm::StringRef Name, unsigned LimbBits);

} // namespace exhaust

#endif
