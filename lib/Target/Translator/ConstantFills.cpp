// The translator copies a memset of constant length from a table, which it
// leaves out of the entry point's interface. That is invalid from SPIR-V 1.4
// on.

#include "Kernel/BlockOperations.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void lowerConstantFills(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) { return isa<MemSetInst>(I) && constantLengthOf(I); },
      [&](LimbBuilder &, Instruction &I) {
        expandFill(J, cast<MemSetInst>(I));
        return nullptr;
      });
}

} // namespace spirv_legalize
