// Values that a driver is sure to take as each item's own.

#ifndef SPIRV_LEGALIZE_WORKAROUNDS_VARYINGVALUES_H
#define SPIRV_LEGALIZE_WORKAROUNDS_VARYINGVALUES_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Function.h"

namespace spirv_legalize {

/// The instructions of F that are computed from an item's id, branches too.
llvm::SetVector<llvm::Value *> findVarying(llvm::Function &F);

} // namespace spirv_legalize

#endif
