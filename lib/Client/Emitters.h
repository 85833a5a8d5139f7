// Which emitters this build has.

#ifndef SPIRV_LEGALIZE_CLIENT_EMITTERS_H
#define SPIRV_LEGALIZE_CLIENT_EMITTERS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace spirv_legalize {

constexpr bool HasBackend = SPIRV_LEGALIZE_HAS_BACKEND;

/// An llvm-spirv that can read this LLVM's bitcode, in Folder or on PATH.
llvm::Expected<std::string> findTranslator(llvm::StringRef Folder);

/// The back end of LLVM 20 fails most large programs, so there it is the
/// default only for want of a translator.
bool isBackendDefault(llvm::StringRef Folder);

} // namespace spirv_legalize

#endif
