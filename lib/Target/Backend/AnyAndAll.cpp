// The back end hands OpAny and OpAll integers where they need bools.

#include "Kernel/Builtins.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static Value *testTopBits(LimbBuilder &B, Instruction &I) {
  Value *Lanes = I.getOperand(0);
  if (Lanes->getType()->isVectorTy())
    Lanes = calls<Builtin::Any>(I) ? B.CreateOrReduce(Lanes)
                                   : B.CreateAndReduce(Lanes);
  return B.CreateZExt(B.CreateIsNeg(Lanes), I.getType());
}

void lowerAnyAndAll(Job &J) {
  replaceInstructions(J, calls<Builtin::Any, Builtin::All>, testTopBits);
}

} // namespace spirv_legalize
