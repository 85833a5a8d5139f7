// `llvm.fmuladd` may be fused or not, and so may OpenCL's `mad`. The back end
// writes `fma` instead, which llvmpipe cannot build, and which a device without
// that instruction has to emulate.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void spellMultiplyAdds(Job &J) {
  replaceInstructions(
      J, [](Instruction &I) { return intrinsicOf(I) == Intrinsic::fmuladd; },
      [](LimbBuilder &B, Instruction &I) {
        CallInst *Call =
            callBuiltin(B, Builtin::Mad, I.getType(),
                        to_vector_of<Value *>(cast<CallInst>(I).args()));
        Call->copyFastMathFlags(&I);
        return Call;
      });
}

} // namespace spirv_legalize
