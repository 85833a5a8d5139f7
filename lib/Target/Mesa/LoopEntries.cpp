// Mesa's optimizer may never finish with a loop that has several entries, and
// one header alone does not help. Such a function's loops get one entry and one
// exit. No code is duplicated.

#include "Support/Edges.h"
#include "Target/Steps.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"
#include "llvm/Transforms/Utils/UnifyLoopExits.h"

using namespace llvm;

namespace spirv_legalize {

void unifyLoopEntries(Job &J) {
  for (Function &F : J.M)
    if (isIrreducible(F)) {
      J.markChanged(F);
      // The other two take only branches.
      LowerSwitchPass().run(F, J.freshAnalyses());
      FixIrreduciblePass().run(F, J.freshAnalyses());
      UnifyLoopExitsPass().run(F, J.freshAnalyses());
    }
}

} // namespace spirv_legalize
