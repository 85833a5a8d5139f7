#include "Workarounds/PointerAsNumber.h"

using namespace llvm;

namespace spirv_legalize {

Type *variableTypeAt(Value *Address) {
  Address = Address->stripPointerCastsSameRepresentation();
  if (auto *Variable = dyn_cast<AllocaInst>(Address))
    return Variable->getAllocatedType();
  if (auto *Variable = dyn_cast<GlobalVariable>(Address))
    return Variable->getValueType();
  auto *Parameter = dyn_cast<Argument>(Address);
  return Parameter ? Parameter->getParamByValType() : nullptr;
}

Value *loadAsNumber(const Legality &Types, LimbBuilder &B, Instruction &I) {
  Value *Number =
      B.CreateAlignedLoad(Types.addressCarrier(), I.getOperand(0),
                          getLoadStoreAlignment(&I), I.isVolatile());
  return B.CreateIntToPtr(B.CreateBitCast(Number, Types.indexType()),
                          I.getType());
}

} // namespace spirv_legalize
