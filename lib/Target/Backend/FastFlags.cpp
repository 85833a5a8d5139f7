// The back end writes `reassoc` as the mode Fast, which also promises that
// there is no NaN, infinity or signed zero, and allows every other liberty. So
// the flag stays only beside all the others.

#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void dropLoneReassociation(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<FPMathOperator>(I) && I.hasAllowReassoc() && !I.isFast();
      },
      [](LimbBuilder &, Instruction &I) {
        I.setHasAllowReassoc(false);
        return &I;
      });
}

} // namespace spirv_legalize
