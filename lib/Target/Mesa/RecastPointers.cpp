// To Mesa, a cast between a pointer and a number is no operation. So a pointer
// that becomes one of another address space by way of a number seems to lie in
// both, and no pass lowers it. The number gets a zero that Mesa cannot fold.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool changesSpace(Instruction &I) {
  auto *Number =
      isa<IntToPtrInst>(I) ? dyn_cast<PtrToIntInst>(I.getOperand(0)) : nullptr;
  if (!Number)
    return false;
  Value *From = Number->getPointerOperand();
  return hasRegion(&I) && hasRegion(From) && !isGeneric(&I) &&
         !isGeneric(From) && From->getType() != I.getType();
}

void hideRecastPointers(Job &J) {
  // Narrower limbs are only for tests on the host.
  if (J.Target.LimbBits < 32)
    return;
  replaceInstructions(J, changesSpace, [&](LimbBuilder &B, Instruction &I) {
    Value *Number = I.getOperand(0);
    // An address of two words is changed in them, which any limb width allows.
    Type *Carrier = J.Types.isLegal(Number->getType())
                        ? Number->getType()
                        : J.Types.addressCarrier();
    Value *Zero = createOpaqueZero(B, Carrier->getScalarType());
    if (Carrier->isVectorTy())
      Zero = B.CreateInsertElement(Constant::getNullValue(Carrier), Zero,
                                   B.getInt32(0));
    I.setOperand(
        0, B.CreateBitCast(B.CreateXor(B.CreateBitCast(Number, Carrier), Zero),
                           Number->getType()));
    return &I;
  });
}

} // namespace spirv_legalize
