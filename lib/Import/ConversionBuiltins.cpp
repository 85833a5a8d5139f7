// OpenCL's conversions become casts where the back end would get their signs or
// suffixes wrong, and where a type is one that no builtin takes.

#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Conversions.h"
#include "Kernel/Replace.h"

using namespace llvm;

namespace spirv_legalize {

static bool needsCasts(const Job &J, Instruction &I) {
  BuiltinInfo Info = describeCall(I);
  if (Info.Id != Builtin::Convert)
    return false;
  Type *From = I.getOperand(0)->getType(), *To = I.getType();
  if (From->getWithNewType(To->getScalarType()) != To)
    return false;
  if (J.Types.hasEmulatedFloat(I))
    return true;
  if (Info.IsSpirv)
    return Info.Saturates || Info.Rounding;
  if (To->isIntOrIntVectorTy())
    return From->isIntOrIntVectorTy();
  // The back end knows no conversion to half or double, nor one to the same
  // type.
  return From == To || !To->getScalarType()->isFloatTy() ||
         !J.Types.isNative(From);
}

void lowerConversionBuiltins(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return needsCasts(J, I); }, expandConversion);
}

} // namespace spirv_legalize
