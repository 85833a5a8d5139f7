// Tells which emitters this build has, and finds the translator.

#ifndef SPIRV_LEGALIZE_EMIT_EMITTERS_H
#define SPIRV_LEGALIZE_EMIT_EMITTERS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Error.h"

namespace spirv_legalize {

constexpr bool HasBackend = SPIRV_LEGALIZE_HAS_BACKEND;

/// The back end of LLVM 20 fails most large programs.
constexpr bool IsBackendDefault = HasBackend && LLVM_VERSION_MAJOR > 20;

/// The `llvm-spirv-N` of this build's LLVM, in `Folder` or on `PATH`.
llvm::Expected<std::string> findTranslator(llvm::StringRef Folder);

} // namespace spirv_legalize

#endif
