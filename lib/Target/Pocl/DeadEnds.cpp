// pocl must inline every function that leads to a work-item function, a
// variable or a `printf`. Its search for them stops at a function with an
// `unreachable`, so the callers of that function keep an undefined symbol. Here
// such a function returns instead.

#include "Kernel/Builtins.h"
#include "Support/Edges.h"
#include "Support/Functions.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void returnFromDeadEnds(Job &J) {
  auto IsInKernel = [](CallInst *Call) {
    return isKernel(*Call->getFunction());
  };
  for (Function &F : J.M) {
    if (isKernel(F) || (F.hasLocalLinkage() && all_of(callsTo(F), IsInKernel)))
      continue;
    for (BasicBlock &Block : F)
      if (isa<UnreachableInst>(Block.back())) {
        J.markRewritten(Block.back());
        Block.back().eraseFromParent();
        IRBuilder<> B(&Block);
        createDefaultReturn(B);
      }
  }
}

} // namespace spirv_legalize
