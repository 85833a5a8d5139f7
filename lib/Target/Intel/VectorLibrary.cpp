// The vector forms of some builtins of Intel's CPU runtime disagree with its
// scalar ones. Its vectorizer turns a scalar call into a vector one, so both
// are replaced.

#include "Kernel/Replace.h"
#include "Target/MendResults.h"
#include "Target/SaturatedProduct.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static Value *compareWithEdge(LimbBuilder &B, Instruction &I) {
  Type *Ty = I.getType();
  Value *Edge = I.getOperand(0);
  if (Edge->getType() != Ty)
    Edge = B.CreateVectorSplat(laneCount(Ty), Edge);
  return B.CreateSelect(B.CreateFCmpOLT(I.getOperand(1), Edge),
                        ConstantFP::get(Ty, 0), ConstantFP::get(Ty, 1));
}

static bool saturatesFloatToUnsigned(Instruction &I) {
  BuiltinInfo Info = describeCall(I);
  return Info.Id == Builtin::Convert && Info.Saturates && !Info.IsOtherSigned &&
         I.getType()->isIntOrIntVectorTy(32) &&
         I.getOperand(0)->getType()->getScalarType()->isFloatTy();
}

void avoidVectorLibrary(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return calls<Builtin::MadSat>(I) && bitsOf(&I) >= 32;
      },
      widenSaturatedProduct);
  replaceInstructions(J, calls<Builtin::Step>, compareWithEdge);
  mendResults(
      J, saturatesFloatToUnsigned, [](LimbBuilder &B, Instruction &Call) {
        Value *X = Call.getOperand(0);
        return B.CreateSelect(B.CreateFCmpUNO(X, X),
                              Constant::getNullValue(Call.getType()), &Call);
      });
}

} // namespace spirv_legalize
