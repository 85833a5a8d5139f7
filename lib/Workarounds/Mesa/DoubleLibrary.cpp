// On a device without a fused multiply-add, Mesa's math library has none for
// doubles, and the driver dies of it and of fmod, which uses it. Both are
// exact, so integers can stand in, at some hundred times the cost.

#include "Floats/Steps.h"
#include "Target/Builtins.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

void emulateDoubleLibrary(Job &J) {
  auto IsDouble = [](Instruction &I) {
    return I.getType()->getScalarType()->isDoubleTy();
  };
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return IsDouble(I) && is_contained({"fma", "fmod"}, plainName(I));
      },
      lowerFloatBuiltin);
  emulate(J, [&](Instruction &I) {
    return IsDouble(I) && (I.getOpcode() == Instruction::FRem ||
                           intrinsicOf(I) == Intrinsic::fma);
  });
}

} // namespace spirv_legalize
