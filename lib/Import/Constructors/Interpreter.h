// Runs a constructor while the module is compiled. Unlike LLVM's Evaluator, it
// runs loops, has a heap, and treats memory as bytes.

#ifndef SPIRV_LEGALIZE_IMPORT_CONSTRUCTORS_INTERPRETER_H
#define SPIRV_LEGALIZE_IMPORT_CONSTRUCTORS_INTERPRETER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Instructions.h"

namespace spirv_legalize {

/// Tells whether the code may read, or else write, a variable that is not
/// constant.
using AccessRule =
    llvm::function_ref<bool(llvm::GlobalVariable &, bool Writes)>;

/// Runs from First until its function returns. If First calls
/// `__cxa_guard_acquire`, the run ends at the release of that guard instead.
///
/// On success the result is empty, and the variables that were written have
/// been replaced by initialized ones. Otherwise the module is unchanged, and
/// the result completes "the constructor ...".
std::string interpret(llvm::Instruction &First, AccessRule Allows);

} // namespace spirv_legalize

#endif
