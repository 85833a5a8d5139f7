// Gives builtins the device's size_t. A module that has been retargeted between
// 32 and 64 bits declares them with the other one.

#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Support/Signatures.h"

using namespace llvm;

namespace spirv_legalize {

static bool returnsSizeType(const Function &F) {
  BuiltinInfo Info = matchBuiltin(F);
  return Info.Kind == BuiltinKind::AxisQuery ||
         Info.Id == Builtin::GlobalLinearId ||
         Info.Id == Builtin::LocalLinearId;
}

void useDeviceSizeType(Job &J) {
  for (Function &F : make_early_inc_range(J.M)) {
    if (!isBuiltin(F) || !returnsSizeType(F) ||
        F.getReturnType() == J.Types.indexType())
      continue;
    J.markRewritten("size_t", F.getReturnType());
    SignatureChange Change(F, FunctionType::get(J.Types.indexType(),
                                                F.getFunctionType()->params(),
                                                false));
    for (CallInst *Call : Change.Calls) {
      J.markRewritten(*Call);
      IRBuilder<> B(Call);
      Value *Size =
          Change.recreateCall(B, *Call, SmallVector<Value *>(Call->args()));
      Call->replaceAllUsesWith(B.CreateZExtOrTrunc(Size, Call->getType()));
      Call->eraseFromParent();
    }
  }
}

} // namespace spirv_legalize
