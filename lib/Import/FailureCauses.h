// Works out what to tell the host about a failure, from the way in which each
// language's runtime is called.

#ifndef SPIRV_LEGALIZE_IMPORT_FAILURECAUSES_H
#define SPIRV_LEGALIZE_IMPORT_FAILURECAUSES_H

#include "Kernel/FailureSite.h"

namespace spirv_legalize {

/// For a call of a function that `isPanic` knows. If the function is one that
/// only traps, Inner is the site of that trap.
FailureSite siteOfPanic(llvm::CallInst &Call,
                        const std::optional<FailureSite> &Inner);

/// Whether F ends the program with the status in its first argument.
bool isExit(const llvm::Function &F);

} // namespace spirv_legalize

#endif
