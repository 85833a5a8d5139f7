// The back end hands OpAny and OpAll integers where they need bools.

#include "Lower/Replace.h"
#include "Target/Builtins.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

static bool isAnyOrAll(Instruction &I) {
  return is_contained<StringRef>({"any", "all"}, calledBuiltin(I)) &&
         I.getType()->isIntegerTy() && cast<CallInst>(I).arg_size() == 1 &&
         I.getOperand(0)->getType()->isIntOrIntVectorTy();
}

static Value *testTopBits(LimbBuilder &B, Instruction &I) {
  Value *Lanes = I.getOperand(0);
  if (Lanes->getType()->isVectorTy())
    Lanes = calledBuiltin(I) == "any" ? B.CreateOrReduce(Lanes)
                                      : B.CreateAndReduce(Lanes);
  return B.CreateZExt(B.CreateIsNeg(Lanes), I.getType());
}

void lowerAnyAndAll(Job &J) { replaceInstructions(J, isAnyOrAll, testTopBits); }

} // namespace spirv_legalize
