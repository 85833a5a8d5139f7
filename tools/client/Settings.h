// The command line, the C API and the worker all read the options of a
// compilation from the same words.

#ifndef SPIRV_LEGALIZE_CLIENT_SETTINGS_H
#define SPIRV_LEGALIZE_CLIENT_SETTINGS_H

#include "Emit/Settings.h"

namespace spirv_legalize {

llvm::Expected<Settings> parseSettings(llvm::ArrayRef<std::string> Words);

} // namespace spirv_legalize

#endif
