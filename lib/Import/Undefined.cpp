// A function that neither the module nor a driver has may yet be linked in, so
// it gets a warning, and a refusal only if no device could have it.

#include "Import/RuntimeNames.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Support/Functions.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

void warnOfUndefined(Job &J) {
  FunctionSet Reached = functionsBelowKernels(J.M);
  DenseSet<Function *> Named;
  for (Function *F : Reached)
    for (Instruction &I : instructions(*F)) {
      Function *Callee =
          isa<CallInst>(I) ? cast<CallInst>(I).getCalledFunction() : nullptr;
      if (!Callee || isProvided(*Callee))
        continue;
      if (Verdict Found = refusalOfRuntime(*Callee))
        J.Diags.error(&I, *Found);
      else if (Named.insert(Callee).second)
        J.Diags.warning(&I,
                        "'" + demangle(Callee->getName().str()) +
                            "' is not defined, and is no builtin",
                        "a driver cannot build the kernel until a module that "
                        "defines it is linked in");
    }
}

} // namespace spirv_legalize
