// pocl gives each item its own copy of a variable only if it sees uses on both
// sides of a barrier (isAllocaSubCfgInternal), and it follows no address
// through memory or a number. So such a variable is read at its start, and
// after each barrier.

#include "Pointers/PointerOrigins.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Marks.h"
#include "Workarounds/Pocl/WorkGroupCompiler.h"
#include "Workarounds/Workarounds.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace spirv_legalize {

void touchEscapedVariables(Job &J) {
  FunctionSet Waiting = functionsReaching(J.M, [](Instruction &I) {
    return mayBeBarrier(I) && !I.getMetadata(DecoyMark);
  });
  for (Function *F : Waiting) {
    SmallVector<AllocaInst *> Variables;
    SmallVector<Instruction *> Waits;
    for (Instruction &I : instructions(*F)) {
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && mayRevealAddress(*Variable) &&
          none_of(I.users(), [](User *By) {
            return cast<Instruction>(By)->getMetadata(DecoyMark);
          }))
        Variables.push_back(Variable);
      else if (isa<CallInst>(I) && !I.getMetadata(DecoyMark) &&
               (mayBeBarrier(I) ||
                Waiting.contains(cast<CallInst>(I).getCalledFunction())))
        Waits.push_back(&I);
    }
    if (Variables.empty())
      continue;
    DominatorTree Dominators(*F);
    IRBuilder<> B(F->getContext());
    for (AllocaInst *Variable : Variables) {
      J.markCause(*Variable, "read of a variable");
      auto ReadAfter = [&](Instruction *I) {
        insertAfterDefinition(B, I);
        B.CreateLoad(B.getInt8Ty(), Variable, /*isVolatile=*/true)
            ->setMetadata(DecoyMark, MDNode::get(B.getContext(), {}));
      };
      ReadAfter(Variable);
      for (Instruction *Wait : Waits)
        if (Dominators.dominates(Variable, Wait))
          ReadAfter(Wait);
    }
  }
}

} // namespace spirv_legalize
