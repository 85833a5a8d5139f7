// For a hint such as unroll.disable, the translator makes a structured loop,
// which breaks SPIR-V's rules if the loop is one block.

#include "Workarounds/Workarounds.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace spirv_legalize {

void dropOneBlockLoopHints(Job &J) {
  for (Function &F : J.M)
    for (BasicBlock &Block : F)
      if (Block.back().getMetadata(LLVMContext::MD_loop) &&
          is_contained(successors(&Block), &Block)) {
        J.markRewritten("loop hint", Block.back().getType());
        Block.back().setMetadata(LLVMContext::MD_loop, nullptr);
      }
}

} // namespace spirv_legalize
