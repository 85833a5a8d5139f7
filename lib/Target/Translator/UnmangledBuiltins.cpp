// The translator takes a name without mangling for an import.

#include "Kernel/BuiltinCalls.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool lacksMangling(const Function &F) {
  return F.getName().starts_with("__spirv_ocl_") && !F.isVarArg() &&
         all_of(F.getFunctionType()->params(), [](Type *Ty) {
           return Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy();
         });
}

void mangleBuiltins(Job &J) {
  for (Function &F : make_early_inc_range(J.M)) {
    if (!isBuiltin(F) || !lacksMangling(F))
      continue;
    J.markRewritten("unmangled builtin", F.getReturnType());
    std::string Name = mangledNameOf(F);
    if (Function *Existing = J.M.getFunction(Name)) {
      F.replaceAllUsesWith(Existing);
      F.eraseFromParent();
    } else {
      F.setName(Name);
    }
  }
}

} // namespace spirv_legalize
