// For a hint such as unroll.disable, the back end writes an OpLoopMerge in the
// loop's header. If that ends in a switch, the merge lands after it.

#include "Target/Steps.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace spirv_legalize {

void dropHintsOfSwitchHeaders(Job &J) {
  for (Function &F : J.M) {
    if (none_of(
            F, [](BasicBlock &Block) { return isa<SwitchInst>(Block.back()); }))
      continue;
    LoopInfo Loops{DominatorTree(F)};
    for (Loop *Next : Loops.getLoopsInPreorder())
      if (Next->getLoopID() && isa<SwitchInst>(Next->getHeader()->back())) {
        J.markRewritten(Next->getHeader()->back());
        Next->setLoopID(nullptr);
      }
  }
}

} // namespace spirv_legalize
