// The back end swaps SPIR-V's Pure and Const, and so promises that a function
// which reads memory reads none.

#include "Kernel/Builtins.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void dropReadOnlyPromises(Job &J) {
  for (Function &F : J.M)
    if (!F.isIntrinsic() && !isBuiltin(F) && F.onlyReadsMemory() &&
        !F.doesNotAccessMemory()) {
      J.markRewritten("read-only function", F.getType());
      F.removeFnAttr(Attribute::Memory);
    }
}

} // namespace spirv_legalize
