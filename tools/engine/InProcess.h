// Compiles in the caller's process.

#ifndef SPIRV_LEGALIZE_ENGINE_INPROCESS_H
#define SPIRV_LEGALIZE_ENGINE_INPROCESS_H

#include "client/Compile.h"
#include "client/Settings.h"

namespace spirv_legalize {

/// Gives what `compile` gives. Many threads may call it, and they take turns. A
/// fatal error of LLVM becomes a problem, and leaks that compilation's memory;
/// a crash of LLVM is the caller's.
Outcome compileInProcess(const Source &Input, Settings S);

} // namespace spirv_legalize

#endif
