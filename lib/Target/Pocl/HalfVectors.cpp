// pocl's library has no conversion of a vector to or from half.

#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool convertsHalves(Instruction &I) {
  auto IsHalves = [](Type *Ty) {
    return Ty->isVectorTy() && Ty->getScalarType()->isHalfTy();
  };
  return isa<CastInst>(I) && !isa<BitCastInst>(I) &&
         (IsHalves(I.getType()) || IsHalves(I.getOperand(0)->getType()));
}

void splitHalfConversions(Job &J) {
  replaceInstructions(J, convertsHalves, scalarize);
}

} // namespace spirv_legalize
