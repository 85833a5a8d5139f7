// The back end turns zext(trunc X) into a mask of X, and forgets to narrow X if
// it is wider than the result. That module is invalid. It does the same for
// zext(sext X), and then cannot select the mask of a vector. Back end 21
// crashes on that mask even if X is as wide as the result.

#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

/// What the operand of I was truncated from.
static Value *widestSource(Instruction &I) {
  Value *Source = I.getOperand(0);
  // llc removes a phi that has one value.
  for (SmallPtrSet<Value *, 4> Seen; Seen.insert(Source).second;)
    if (isa<TruncInst>(Source))
      Source = cast<User>(Source)->getOperand(0);
    else if (auto *Phi = dyn_cast<PHINode>(Source);
             Phi && Phi->hasConstantValue())
      Source = Phi->hasConstantValue();
  return Source;
}

void lowerExtendedTruncs(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<ZExtInst>(I) &&
               (bitsOf(widestSource(I)) > bitsOf(&I) ||
                (I.getType()->isVectorTy() &&
                 widestSource(I)->getType() == I.getType()));
      },
      [](LimbBuilder &B, Instruction &I) {
        APInt Mask = APInt::getLowBitsSet(bitsOf(&I), bitsOf(I.getOperand(0)));
        return B.CreateAnd(B.CreateTrunc(widestSource(I), I.getType()), Mask);
      });
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<ZExtInst>(I) && I.getType()->isVectorTy() &&
               isa<SExtInst>(widestSource(I));
      },
      [](LimbBuilder &B, Instruction &I) {
        APInt Mask = APInt::getLowBitsSet(bitsOf(&I), bitsOf(I.getOperand(0)));
        Value *Source = cast<User>(widestSource(I))->getOperand(0);
        return B.CreateAnd(B.CreateSExt(Source, I.getType()), Mask);
      });
}

} // namespace spirv_legalize
