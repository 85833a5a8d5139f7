// The back end gives a parameter that is only returned the pointee type of the
// caller's variable, and the result another one. That module is invalid.

#include "Lower/Replace.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

static bool returnsUntypedParameter(Instruction &I) {
  auto *Return = dyn_cast<ReturnInst>(&I);
  auto *Parameter =
      dyn_cast_or_null<Argument>(Return ? Return->getReturnValue() : nullptr);
  return Parameter && Parameter->getType()->isPointerTy() &&
         !I.getFunction()->use_empty() &&
         none_of(Parameter->users(),
                 [&](User *By) { return getPointerOperand(By) == Parameter; });
}

void hideReturnedPointers(Job &J) {
  replaceInstructions(
      J, returnsUntypedParameter, [&](LimbBuilder &B, Instruction &I) {
        Value *Pointer = I.getOperand(0);
        I.setOperand(
            0, B.CreateIntToPtr(B.CreatePtrToInt(Pointer, J.Types.indexType()),
                                Pointer->getType()));
        return &I;
      });
}

} // namespace spirv_legalize
