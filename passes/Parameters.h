// The text between the angle brackets of a pass.

#ifndef SPIRV_LEGALIZE_PARAMETERS_H
#define SPIRV_LEGALIZE_PARAMETERS_H

#include "spirv-legalize/Options.h"
#include "llvm/Support/Error.h"

namespace spirv_legalize {

llvm::Expected<Options> parseParameters(llvm::StringRef Text);

/// With its brackets; empty for the default options.
std::string printParameters(const Options &Opts);

} // namespace spirv_legalize

#endif
