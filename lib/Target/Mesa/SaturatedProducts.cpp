// Mesa's `mad_sat` of a signed 64-bit number saturates where it should not.

#include "Kernel/Replace.h"
#include "Target/SaturatedProduct.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void widenSaturatedLongs(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return calls<Builtin::MadSat>(I) && bitsOf(&I) == 64 &&
               describeCall(I).IsSigned;
      },
      widenSaturatedProduct);
}

} // namespace spirv_legalize
