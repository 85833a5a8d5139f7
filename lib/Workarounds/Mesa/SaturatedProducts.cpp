// Mesa's `mad_sat` of a signed 64-bit number saturates where it should not.

#include "Workarounds/SaturatedProduct.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

void widenSaturatedLongs(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isSaturatedProduct(I) && bitsOf(&I) == 64 && isSignedProduct(I);
      },
      widenSaturatedProduct);
}

} // namespace spirv_legalize
