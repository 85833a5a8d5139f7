// The translator leaves an alloca in its block, and SPIR-V takes it only in the
// first.

#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void hoistLateAllocas(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<AllocaInst>(I) && isa<ConstantInt>(I.getOperand(0)) &&
               !I.getParent()->isEntryBlock();
      },
      [](LimbBuilder &, Instruction &I) {
        BasicBlock &Entry = I.getFunction()->getEntryBlock();
        I.moveBefore(Entry, Entry.begin());
        return &I;
      });
}

} // namespace spirv_legalize
