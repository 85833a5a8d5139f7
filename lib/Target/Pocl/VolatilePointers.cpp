// pocl shrinks a variable to the pointer that a volatile load reads from its
// start. A number is loaded in its place.

#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

/// The type of the variable that starts at Address, or null.
static Type *variableTypeAt(Value *Address) {
  Address = Address->stripPointerCastsSameRepresentation();
  if (auto *Variable = dyn_cast<AllocaInst>(Address))
    return Variable->getAllocatedType();
  if (auto *Variable = dyn_cast<GlobalVariable>(Address))
    return Variable->getValueType();
  auto *Parameter = dyn_cast<Argument>(Address);
  return Parameter ? Parameter->getParamByValType() : nullptr;
}

static bool loadsVolatilePointer(Instruction &I) {
  if (!isa<LoadInst>(I) || !I.isVolatile() || I.isAtomic() ||
      !I.getType()->isPointerTy())
    return false;
  Type *Whole = variableTypeAt(I.getOperand(0));
  return Whole && !Whole->isPointerTy();
}

void hideVolatilePointers(Job &J) {
  replaceInstructions(
      J, loadsVolatilePointer, [&](LimbBuilder &B, Instruction &I) {
        Value *Number =
            B.CreateAlignedLoad(J.Types.addressCarrier(), I.getOperand(0),
                                getLoadStoreAlignment(&I), /*isVolatile=*/true);
        return B.CreateIntToPtr(B.CreateBitCast(Number, J.Types.indexType()),
                                I.getType());
      });
}

} // namespace spirv_legalize
