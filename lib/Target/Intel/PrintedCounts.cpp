// OpenCL's `printf` returns 0 after success. That of Intel's CPU runtime
// returns the number of characters.

#include "Kernel/Builtins.h"
#include "Target/MendResults.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool usesCount(Instruction &I) {
  return asPrintfCall(I) && !I.use_empty();
}

void dropPrintedCounts(Job &J) {
  mendResults(J, usesCount, [](LimbBuilder &B, Instruction &Call) {
    Value *Zero = Constant::getNullValue(Call.getType());
    return B.CreateSelect(B.CreateICmpSLT(&Call, Zero), &Call, Zero);
  });
}

} // namespace spirv_legalize
