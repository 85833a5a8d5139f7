// OpenCL C lets some builtins take a scalar for each lane, and SPIR-V does not.
// Back ends 20 and 21 pass it on, or crash.

#include "Lower/Replace.h"
#include "Target/Builtins.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

static bool takesScalarForLanes(Instruction &I) {
  return I.getType()->isVectorTy() &&
         is_contained({"clamp", "fmax", "fmin", "max", "min", "mix",
                       "smoothstep", "step"},
                      calledBuiltin(I)) &&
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
        bool IsSigned = firstParameterOf(*Call.getCalledFunction()).IsSigned;
        return callBuiltin(B, calledBuiltin(I), I.getType(), Args,
                           IsSigned ? "s" : "u");
      });
}

} // namespace spirv_legalize
