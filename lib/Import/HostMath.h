// Computes the functions of <math.h> with this machine's own library, as LLVM's
// constant folder does. That folder knows neither builtins nor `long double`.

#ifndef SPIRV_LEGALIZE_IMPORT_HOSTMATH_H
#define SPIRV_LEGALIZE_IMPORT_HOSTMATH_H

#include "llvm/IR/Constants.h"

namespace spirv_legalize {

/// Name has no suffix for the type, which all arguments share. Returns null for
/// a function or a type that this machine lacks.
llvm::Constant *computeOnHost(llvm::StringRef Name,
                              llvm::ArrayRef<llvm::Constant *> Args);

} // namespace spirv_legalize

#endif
