// For a hint such as unroll.disable on a conditional branch, the translator
// emits one OpLoopMerge for each loop of the function, which is invalid.

#include "Target/Steps.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace spirv_legalize {

void dropLoopHints(Job &J) {
  for (Function &F : J.M) {
    if (F.isDeclaration() ||
        LoopInfo(DominatorTree(F)).getLoopsInPreorder().size() < 2)
      continue;
    for (BasicBlock &Block : F)
      if (Block.back().getMetadata(LLVMContext::MD_loop) &&
          Block.back().getNumSuccessors() > 1) {
        J.markRewritten("loop hint", Block.back().getType());
        Block.back().setMetadata(LLVMContext::MD_loop, nullptr);
      }
  }
}

} // namespace spirv_legalize
