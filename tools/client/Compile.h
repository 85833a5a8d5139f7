// Compiles in a process of its own: LLVM may crash on damaged bitcode, and its
// back end on what it cannot emit. Safe to call from many threads.

#ifndef SPIRV_LEGALIZE_CLIENT_COMPILE_H
#define SPIRV_LEGALIZE_CLIENT_COMPILE_H

#include "client/Report.h"
#include "llvm/ADT/ArrayRef.h"

namespace spirv_legalize {

struct Source {
  /// Stands for it in messages.
  std::string Name;
  std::string Bytes;
};

/// Binary is the path of the calling program or library, beside whose folder
/// the worker is. The inputs are linked.
Outcome compile(llvm::StringRef Binary, llvm::ArrayRef<Source> Inputs,
                llvm::ArrayRef<std::string> Options);

/// Where the programs that only our own tools start are.
std::string internalFolder(llvm::StringRef Binary);

} // namespace spirv_legalize

#endif
