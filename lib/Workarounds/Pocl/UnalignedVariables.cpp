// pocl keeps an item's alloca in an array for the group, whose stride ignores
// the alignment. It aligns local memory to 128 bytes, whatever is asked.

#include "Lower/Constants.h"
#include "Support/Functions.h"
#include "Target/Device.h"
#include "Target/Storage.h"
#include "Workarounds/AlignByHand.h"
#include "Workarounds/Workarounds.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

constexpr Align LocalAlignment = Align::Constant<128>();

static void padToAlignment(Job &J, AllocaInst &Alloca) {
  std::optional<TypeSize> Size = Alloca.getAllocationSize(J.Types.ModuleLayout);
  if (!Size || isAligned(Alloca.getAlign(), *Size) ||
      Alloca.getAllocatedType()->isTargetExtTy())
    return;
  J.markRewritten(Alloca);
  Alloca.setAllocatedType(storageType(
      J.Types, alignTo(*Size, Alloca.getAlign()), Alloca.getAlign()));
  Alloca.setOperand(0, ConstantInt::get(Alloca.getArraySize()->getType(), 1));
}

static void realign(Job &J, GlobalVariable &Old) {
  J.markRewritten("local array", Old.getValueType());
  expandConstantsUnless(J, [&](ConstantExpr &Expression, Instruction &) {
    return !is_contained(Expression.operand_values(), &Old);
  });
  LimbBuilder B(Old.getContext());
  Type *Ty = roomFor(J.Types.ModuleLayout.getTypeAllocSize(Old.getValueType()),
                     *Old.getAlign(), B);
  GlobalVariable *Room =
      recreateGlobal(Old, Ty, UndefValue::get(Ty), LocalSpace);
  Room->setAlignment(Align(1));
  for (Function &F : J.M) {
    Value *Place = nullptr;
    for (Instruction &I : instructions(F))
      if (is_contained(I.operand_values(), &Old)) {
        if (!Place) {
          B.SetInsertPoint(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
          Place = alignInside(J.Types, B, Room, *Old.getAlign());
        }
        I.replaceUsesOfWith(&Old, Place);
      }
  }
  Old.replaceAllUsesWith(Room);
  Old.eraseFromParent();
}

void realignVariables(Job &J) {
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (auto *Alloca = dyn_cast<AllocaInst>(&I))
        padToAlignment(J, *Alloca);
  for (GlobalVariable &Global : make_early_inc_range(J.M.globals()))
    if (Global.getAddressSpace() == LocalSpace &&
        Global.getAlign().valueOrOne() > LocalAlignment)
      realign(J, Global);
}

} // namespace spirv_legalize
