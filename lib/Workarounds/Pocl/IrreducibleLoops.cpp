// pocl's compiler crashes on a kernel that has both a barrier and a loop with
// several entries. Each such loop gets one header, and no code is duplicated.

#include "Support/Edges.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Workarounds/Workarounds.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

namespace spirv_legalize {

void fixIrreducibleLoops(Job &J) {
  FunctionSet Affected = functionsReaching(J.M, isCollective);
  // pocl inlines everything that such a kernel calls.
  for (size_t At = 0; At < Affected.size(); ++At)
    for (Instruction &I : instructions(*Affected[At]))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && !Callee->isDeclaration())
          Affected.insert(Callee);

  for (Function *F : Affected) {
    if (!isIrreducible(*F))
      continue;
    J.markChanged(*F);
    // The second pass takes only branches.
    LowerSwitchPass().run(*F, J.freshAnalyses());
    FixIrreduciblePass().run(*F, J.freshAnalyses());
  }
}

} // namespace spirv_legalize
