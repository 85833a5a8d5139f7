// The back end takes a variable from which a pointer is loaded to hold only
// that pointer, and shrinks it. A number loaded in its place leaves it whole.

#include "Lower/Replace.h"
#include "Lower/Steps.h"

using namespace llvm;

namespace spirv_legalize {

/// The type of the variable that starts at Address, if one does.
static Type *variableTypeAt(Value *Address) {
  Address = Address->stripPointerCastsSameRepresentation();
  if (auto *Variable = dyn_cast<AllocaInst>(Address))
    return Variable->getAllocatedType();
  if (auto *Variable = dyn_cast<GlobalVariable>(Address))
    return Variable->getValueType();
  auto *Parameter = dyn_cast<Argument>(Address);
  return Parameter ? Parameter->getParamByValType() : nullptr;
}

void lowerPointerLoads(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        if (!isa<LoadInst>(I) || !I.getType()->isPointerTy() || I.isAtomic())
          return false;
        // pocl makes the same mistake with a volatile load.
        if (!J.Target.has(Quirk::PointerLoad) && !I.isVolatile())
          return false;
        Type *Whole = variableTypeAt(I.getOperand(0));
        return Whole && !Whole->isPointerTy();
      },
      [&](LimbBuilder &B, Instruction &I) {
        auto &Load = cast<LoadInst>(I);
        Value *Number = B.CreateAlignedLoad(J.Types.addressCarrier(),
                                            Load.getPointerOperand(),
                                            Load.getAlign(), Load.isVolatile());
        return B.CreateIntToPtr(B.CreateBitCast(Number, J.Types.indexType()),
                                I.getType());
      });
}

} // namespace spirv_legalize
