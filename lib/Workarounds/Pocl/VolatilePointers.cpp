// pocl shrinks a variable to the pointer that a volatile load reads from its
// start.

#include "Lower/Replace.h"
#include "Workarounds/PointerAsNumber.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

static bool loadsVolatilePointer(Instruction &I) {
  if (!isa<LoadInst>(I) || !I.isVolatile() || I.isAtomic() ||
      !I.getType()->isPointerTy())
    return false;
  Type *Whole = variableTypeAt(I.getOperand(0));
  return Whole && !Whole->isPointerTy();
}

void hideVolatilePointers(Job &J) {
  replaceInstructions(J, loadsVolatilePointer,
                      [&](LimbBuilder &B, Instruction &I) {
                        return loadAsNumber(J.Types, B, I);
                      });
}

} // namespace spirv_legalize
