// Back end 20 gives the address of a cmpxchg no cast to its pointee type.

#include "Lower/Replace.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

static bool hasUntypedAddress(Instruction &I) {
  auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I);
  auto *Address =
      Swap ? dyn_cast<GetElementPtrInst>(Swap->getPointerOperand()) : nullptr;
  return Swap && (!Address || Address->getResultElementType() !=
                                  Swap->getCompareOperand()->getType());
}

void typeSwapAddresses(Job &J) {
  replaceInstructions(J, hasUntypedAddress, [](LimbBuilder &B, Instruction &I) {
    // A step of zero would be dropped.
    Value *Address = I.getOperand(0);
    for (int Step : {-1, 1})
      Address = B.Insert(GetElementPtrInst::Create(
          I.getOperand(1)->getType(), Address,
          ConstantInt::getSigned(B.getInt32Ty(), Step)));
    I.setOperand(0, Address);
    return &I;
  });
}

} // namespace spirv_legalize
