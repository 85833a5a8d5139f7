// Before SPIR-V 1.4, which the translator may declare, a select of vectors
// needs a vector of conditions.

#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void splatSelectConditions(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return isa<SelectInst>(I) && I.getType()->isVectorTy() &&
               !I.getOperand(0)->getType()->isVectorTy();
      },
      [](LimbBuilder &B, Instruction &I) {
        unsigned Lanes = laneCount(I.getType());
        Value *First = B.CreateInsertElement(
            PoisonValue::get(CmpInst::makeCmpResultType(I.getType())),
            I.getOperand(0), B.getInt32(0));
        I.setOperand(0, B.CreateShuffleVector(First, SmallVector<int>(Lanes)));
        return &I;
      });
}

} // namespace spirv_legalize
