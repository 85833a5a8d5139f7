// OpenCL C lets some builtins take a scalar for each lane, and SPIR-V does not.
// Back ends 20 and 21 pass it on, or crash.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool takesScalarForLanes(Instruction &I) {
  return I.getType()->isVectorTy() &&
         calls<Builtin::Clamp, Builtin::Fmax, Builtin::Fmin, Builtin::Max,
               Builtin::Min, Builtin::Mix, Builtin::SmoothStep, Builtin::Step>(
             I) &&
         any_of(cast<CallInst>(I).args(), [&](Value *Arg) {
           return Arg->getType() == I.getType()->getScalarType();
         });
}

void splatScalarOperands(Job &J) {
  replaceInstructions(
      J, takesScalarForLanes, [](LimbBuilder &B, Instruction &I) {
        auto &Call = cast<CallInst>(I);
        SmallVector<Value *> Args(Call.args());
        for (Value *&Arg : Args)
          if (!Arg->getType()->isVectorTy())
            Arg = B.CreateVectorSplat(laneCount(I.getType()), Arg);
        return callOverload(B, I, I.getType(), Args,
                            describeCall(I).IsSigned ? "s" : "u");
      });
}

} // namespace spirv_legalize
