// pocl inlines every call before it forms regions, so the shape of a kernel
// depends on its callees.

#ifndef SPIRV_LEGALIZE_TARGET_POCL_INLINEDSHAPES_H
#define SPIRV_LEGALIZE_TARGET_POCL_INLINEDSHAPES_H

#include "Support/Functions.h"

namespace spirv_legalize {

/// pocl inlines its library too. Its queries and its plainest arithmetic are
/// known to have no branch.
bool mayBranchInLibrary(const llvm::Instruction &I);

/// Whether pocl's optimizer would still change the code around I.
bool isUnoptimized(llvm::Instruction &I);

/// What the functions of a module bring into a kernel once pocl has inlined.
struct InlinedShapes {
  explicit InlinedShapes(llvm::Module &M);

  FunctionSet Waiting, Looping, Branching, Unoptimized, Irreducible;
};

} // namespace spirv_legalize

#endif
