// If one lane of an angle is large, pocl reduces all lanes by the method for
// large ones, which is wrong for a tiny angle. Each lane gets its own call.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool reducesAngles(Instruction &I) {
  return I.getType()->isVectorTy() &&
         (calls<Builtin::Sin, Builtin::Cos, Builtin::SinCos, Builtin::Tan>(I) ||
          is_contained({"sin", "cos", "tan"}, intrinsicNameOf(I)));
}

static Value *callForEachLane(LimbBuilder &B, Instruction &I) {
  if (isa<IntrinsicInst>(I))
    return scalarize(B, I);
  if (calls<Builtin::SinCos>(I)) {
    Value *Angle = I.getOperand(0);
    B.CreateStore(callBuiltin(B, Builtin::Cos, I.getType(), Angle),
                  I.getOperand(1));
    return callBuiltin(B, Builtin::Sin, I.getType(), Angle);
  }
  Value *Result = PoisonValue::get(I.getType());
  for (unsigned Lane = 0; Lane < laneCount(I.getType()); ++Lane) {
    Value *Angle = B.CreateExtractElement(I.getOperand(0), Lane);
    Result = B.CreateInsertElement(
        Result, callOverload(B, I, Angle->getType(), Angle, "s"), Lane);
  }
  return Result;
}

void splitVectorSines(Job &J) {
  replaceInstructions(J, reducesAngles, callForEachLane);
}

} // namespace spirv_legalize
