#include "Kernel/AlignByHand.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Support/Functions.h"

using namespace llvm;

namespace spirv_legalize {

void alignByHand(Job &J, GlobalVariable &Old) {
  J.markRewritten("aligned variable", Old.getValueType());
  expandConstantsUnless(J, [&](ConstantExpr &Expression, Instruction &) {
    return !is_contained(Expression.operand_values(), &Old);
  });
  LimbBuilder B(Old.getContext());
  Type *Ty = roomFor(J.Types.ModuleLayout.getTypeAllocSize(Old.getValueType()),
                     *Old.getAlign(), B);
  GlobalVariable *Room = recreateGlobal(Old, Ty,
                                        Old.getAddressSpace() == LocalSpace
                                            ? UndefValue::get(Ty)
                                            : Constant::getNullValue(Ty),
                                        Old.getAddressSpace());
  Room->setAlignment(Align(1));
  replaceInEachFunction(J, Old, [&](LimbBuilder &Here) {
    return alignInside(J.Types, Here, Room, *Old.getAlign());
  });
  Old.replaceAllUsesWith(Room);
  Old.eraseFromParent();
}

} // namespace spirv_legalize
