// If one lane of an angle is large, pocl reduces all lanes by the method for
// large ones, which is wrong for a tiny angle. Each lane gets its own call.

#include "Lower/Replace.h"
#include "Target/Builtins.h"
#include "Target/Intrinsics.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

static bool reducesAngles(Instruction &I) {
  StringRef Name =
      isa<IntrinsicInst>(I) ? intrinsicNameOf(I) : calledBuiltin(I);
  Name.consume_front("__spirv_ocl_");
  return I.getType()->isVectorTy() &&
         is_contained({"sin", "cos", "sincos", "tan"}, Name);
}

static Value *callForEachLane(LimbBuilder &B, Instruction &I) {
  if (isa<IntrinsicInst>(I))
    return scalarize(B, I);
  if (calledBuiltin(I).ends_with("sincos")) {
    Value *Angle = I.getOperand(0);
    B.CreateStore(callBuiltin(B, "cos", I.getType(), Angle), I.getOperand(1));
    return callBuiltin(B, "sin", I.getType(), Angle);
  }
  Value *Result = PoisonValue::get(I.getType());
  for (unsigned Lane = 0; Lane < laneCount(I.getType()); ++Lane) {
    Value *Angle = B.CreateExtractElement(I.getOperand(0), Lane);
    Result = B.CreateInsertElement(
        Result, callBuiltin(B, calledBuiltin(I), Angle->getType(), Angle, "s"),
        Lane);
  }
  return Result;
}

void splitVectorSines(Job &J) {
  replaceInstructions(J, reducesAngles, callForEachLane);
}

} // namespace spirv_legalize
