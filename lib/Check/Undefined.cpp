// A function that neither the module nor a driver has may yet be linked in, so
// it gets a warning and no refusal.

#include "Check/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// clang's own names for pipes, blocks, samplers and address spaces.
static bool isProvided(const Function &F) {
  StringRef Name = F.getName();
  return !F.isDeclaration() || F.isIntrinsic() || isBuiltin(F) ||
         (Name.consume_front("__") &&
          (Name.contains("pipe") || Name.starts_with("enqueue_kernel") ||
           Name.starts_with("get_kernel_") || Name.starts_with("to_") ||
           Name == "translate_sampler_initializer"));
}

void warnOfUndefined(Job &J) {
  FunctionSet Reached;
  for (Function &F : J.M)
    if (isKernel(F))
      Reached.insert(&F);
  for (size_t At = 0; At < Reached.size(); ++At)
    for (Instruction &I : instructions(*Reached[At]))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && Reached.insert(Callee) && !isProvided(*Callee))
          J.Diags.warning(&I,
                          "'" + demangle(Callee->getName().str()) +
                              "' is not defined, and is no builtin",
                          "a driver cannot build the kernel until a module "
                          "that defines it is linked in");
}

} // namespace spirv_legalize
