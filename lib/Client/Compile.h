// Compiles in a process of its own: the back end keeps state between modules,
// and may abort. Safe to call from many threads.

#ifndef SPIRV_LEGALIZE_CLIENT_COMPILE_H
#define SPIRV_LEGALIZE_CLIENT_COMPILE_H

#include "Client/Report.h"
#include "llvm/ADT/ArrayRef.h"

namespace spirv_legalize {

/// Binary is the path of the calling program or library, beside whose folder
/// the worker is. Name stands for the input in messages.
Outcome compile(llvm::StringRef Binary, llvm::StringRef Input,
                llvm::StringRef Name, llvm::ArrayRef<std::string> Options);

/// Where the programs that only our own tools start are.
std::string internalFolder(llvm::StringRef Binary);

} // namespace spirv_legalize

#endif
