// The translator silently drops a memmove between two address spaces.

#include "Kernel/BlockOperations.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void lowerMixedMoves(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<MemMoveInst>(I) &&
               I.getOperand(0)->getType() != I.getOperand(1)->getType();
      },
      [](LimbBuilder &, Instruction &I) {
        unmixMove(cast<MemMoveInst>(I));
        return &I;
      });
}

} // namespace spirv_legalize
