// The vector forms of some builtins of Intel's CPU runtime disagree with its
// scalar ones. Its vectorizer turns a scalar call into a vector one, so both
// are replaced.

#include "Workarounds/MendResults.h"
#include "Workarounds/SaturatedProduct.h"
#include "Workarounds/Workarounds.h"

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
  StringRef Name = calledBuiltin(I);
  return Name.starts_with("convert_uint") && Name.contains("_sat") &&
         I.getOperand(0)->getType()->getScalarType()->isFloatTy();
}

void avoidVectorLibrary(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) { return isSaturatedProduct(I) && bitsOf(&I) >= 32; },
      widenSaturatedProduct);
  replaceInstructions(
      J, [](Instruction &I) { return plainName(I) == "step"; },
      compareWithEdge);
  mendResults(
      J, saturatesFloatToUnsigned, [](LimbBuilder &B, Instruction &Call) {
        Value *X = Call.getOperand(0);
        return B.CreateSelect(B.CreateFCmpUNO(X, X),
                              Constant::getNullValue(Call.getType()), &Call);
      });
}

} // namespace spirv_legalize
