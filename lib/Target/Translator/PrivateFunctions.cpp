// The translator gives a private function a linkage that SPIR-V lacks.

#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void internalizePrivateFunctions(Job &J) {
  for (Function &F : J.M)
    if (F.hasPrivateLinkage()) {
      J.markRewritten("private linkage", F.getType());
      F.setLinkage(Function::InternalLinkage);
    }
}

} // namespace spirv_legalize
